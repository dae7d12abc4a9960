namespace ChaChaFrames.Gateway;

/// <summary>The gateway: carries checked frames between one serial line and the broker, and holds no key.</summary>
internal sealed class Forwarder
{
    public const int DefaultBufferBytes = 64 * 1024;

    private readonly uint _number;
    private readonly Action<Notice> _report;
    private readonly Lane _up;
    private readonly Lane _down;
    private readonly FrameParser _parser;
    private readonly ParseTrace? _trace;
    private readonly Link _serial;
    private readonly Link _broker;
    private bool _warnedOfNumber;

    public Forwarder(SerialLine line, Broker broker, uint number, int bufferBytes, bool trace, Action<Notice> report)
    {
        _number = number;
        _report = report;
        _up = new Lane(bufferBytes);
        _down = new Lane(bufferBytes);
        _trace = trace ? new ParseTrace() : null;
        _parser = new FrameParser { CheckPassed = _trace is null ? null : _trace.CheckPassed };
        _serial = line.CreateLink(_parser, FromSerial, report);
        _broker = broker.CreateLink(number, FrameDirection.ToNode, FromBroker, report);
    }

    public Task FirstConnected => Task.WhenAll(_serial.FirstConnected, _broker.FirstConnected);

    private Notice.Totals Totals => new(_up.Totals, _down.Totals, _parser.DiscardedBytes);

    public async Task RunAsync(CancellationToken cancellation)
    {
        await Jobs.RunTogetherAsync(cancellation, _serial.RunAsync, _broker.RunAsync, ServeAsync, ReportLossesAsync);
        _report(Totals);
    }

    private ValueTask FromSerial(ParseResult result, CancellationToken cancellation)
    {
        if (_trace is not null)
        {
            _report(_trace.Finish(result));
        }

        _up.Receive(result);
        if (!_warnedOfNumber && result.Frame.TryGetSealedHeader(out SealedHeader header)
            && header.DeviceNumber != _number)
        {
            _warnedOfNumber = true;
            _report(new Notice.OtherDevice(header.DeviceNumber, _number));
        }

        return ValueTask.CompletedTask;
    }

    private ValueTask FromBroker(ParseResult result, CancellationToken cancellation)
    {
        if (_trace is not null)
        {
            _report(new Notice.Traced(DateTime.Now, result, Stages: null));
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
            Notice.Totals now = Totals;
            long losses = now.Up.Dropped + now.Up.Malformed + now.Down.Dropped + now.Down.Malformed + now.NoiseBytes;
            if (losses != reported)
            {
                reported = losses;
                _report(now);
            }
        }
    }
}
