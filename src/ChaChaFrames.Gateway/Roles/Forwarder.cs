namespace ChaChaFrames.Gateway;

/// <summary>The gateway: carries checked frames between one serial line and the broker, and holds no key.</summary>
internal sealed class Forwarder
{
    public const int DefaultBufferBytes = 64 * 1024;

    private readonly uint _number;
    private readonly Log _log;
    private readonly Lane _up;
    private readonly Lane _down;
    private readonly FrameParser _parser;
    private readonly ParseTrace? _trace;
    private readonly Link _serial;
    private readonly Link _broker;
    private bool _warnedOfNumber;

    public Forwarder(SerialLine line, Broker broker, uint number, int bufferBytes, bool trace, Log log)
    {
        (_number, _log) = (number, log);
        (_up, _down) = (new Lane("Up", bufferBytes), new Lane("Down", bufferBytes));
        _trace = trace ? new ParseTrace(log) : null;
        _parser = new FrameParser { CheckPassed = _trace is null ? null : _trace.CheckPassed };
        _serial = line.CreateLink(_parser, FromSerial, log);
        _broker = broker.CreateLink(number, FrameDirection.ToNode, FromBroker, log);
    }

    public Task FirstConnected => Task.WhenAll(_serial.FirstConnected, _broker.FirstConnected);

    public async Task RunAsync(CancellationToken cancellation)
    {
        await Jobs.RunTogetherAsync(cancellation, _serial.RunAsync, _broker.RunAsync, ServeAsync, ReportLossesAsync);
        Report();
    }

    private ValueTask FromSerial(ParseResult result, CancellationToken cancellation)
    {
        _trace?.Finish(result);
        _up.Receive(result);
        if (!_warnedOfNumber && result.Frame.TryGetSealedHeader(out SealedHeader header)
            && header.DeviceNumber != _number)
        {
            _warnedOfNumber = true;
            _log.Write($"A frame names device {header.DeviceNumber}, but --number is {_number}. "
                + "That device will get no commands through this gateway.");
        }

        return ValueTask.CompletedTask;
    }

    private ValueTask FromBroker(ParseResult result, CancellationToken cancellation)
    {
        if (_trace is not null)
        {
            _log.Write($"{DateTime.Now:HH:mm:ss.fff} from the broker: {Reasons.Describe(result)}");
        }

        _down.Receive(result);
        return ValueTask.CompletedTask;
    }

    private async Task ServeAsync(CancellationToken cancellation)
    {
        while (true)
        {
            cancellation.ThrowIfCancellationRequested();
            _up.TakeTurn(_broker, cancellation);
            _down.TakeTurn(_serial, cancellation);
            await Task.WhenAny(_up.Ready, _down.Ready).WaitAsync(cancellation);
        }
    }

    private async Task ReportLossesAsync(CancellationToken cancellation)
    {
        using var timer = new PeriodicTimer(TimeSpan.FromSeconds(5));
        for (long reported = 0; await timer.WaitForNextTickAsync(cancellation);)
        {
            long losses = _up.Losses + _down.Losses + _parser.DiscardedBytes;
            if (losses != reported)
            {
                reported = losses;
                Report();
            }
        }
    }

    private void Report() => _log.Write($"{_up}, {_parser.DiscardedBytes} bytes of noise. {_down}.");
}
