using System.Threading.Channels;

namespace ChaChaFrames.Gateway;

/// <summary>A simulated base station on a serial line: sends readings, applies writes and answers requests.</summary>
internal sealed class Node
{
    /// <summary>Past this many waiting frames no readings are taken, which leaves room and time for replies.</summary>
    private const int Backlog = 64;

    private readonly Device _device;
    private readonly BaseStation _station;
    private readonly FrameSender _sender;
    private readonly FrameReceiver _receiver;
    private readonly ICounterStore _received;
    private readonly Action<OpenedFrame> _applied;
    private readonly Log _log;
    private readonly Link _serial;
    private readonly Lock _registers = new();

    // One job empties each queue. So frames leave in counter order, and a failing disk is not taken for a lost port.
    private readonly Channel<Frame> _inbox = Channel.CreateBounded<Frame>(64);
    private readonly Channel<Message> _outbox = Channel.CreateBounded<Message>(1024);

    public Node(
        SerialLine line, Device device, ICounterStore sent, ICounterStore received, Action<OpenedFrame> applied,
        Log log)
    {
        (_device, _received, _applied, _log) = (device, received, applied, log);
        _station = new BaseStation(device.Registers);
        _sender = new FrameSender(FrameDirection.FromNode, sent);
        _receiver = new FrameReceiver(FrameDirection.ToNode, received, device);
        _serial = line.CreateLink(new FrameParser(), FromSerialAsync, log);
    }

    public Task RunAsync(TimeSpan interval, CancellationToken cancellation) => Jobs.RunTogetherAsync(
        cancellation, _serial.RunAsync, AnswerAsync, SendAsync, stop => MeasureAsync(interval, stop));

    private ValueTask FromSerialAsync(ParseResult result, CancellationToken cancellation)
    {
        if (result.Status == ParseStatus.Success)
        {
            return _inbox.Writer.WriteAsync(result.Frame.Clone(), cancellation);
        }

        _log.Write($"Skipped input at byte {result.Offset}: it {Reasons.Describe(result)}.");
        return ValueTask.CompletedTask;
    }

    private async Task AnswerAsync(CancellationToken cancellation)
    {
        await foreach (Frame frame in _inbox.Reader.ReadAllAsync(cancellation))
        {
            OpenStatus status = _receiver.Open(frame, out OpenedFrame request);
            if (status == OpenStatus.Accepted)
            {
                Answer(request);
            }
            else
            {
                _log.Write(Reasons.Refusal(status, frame, _received));
            }
        }
    }

    private void Answer(OpenedFrame request)
    {
        lock (_registers)
        {
            if (_device.Registers.Handle(request) is not { } reply)
            {
                _log.Write($"Ignored command {(byte)request.Message.Command}, which the base station does not have.");
                return;
            }

            if (request.Message.Command == FrameCommand.Value && reply.Value is not null)
            {
                _applied(request);
            }

            if (!_outbox.Writer.TryWrite(reply))
            {
                _log.Write($"Sent no reply for register {reply.Register}: the line takes no more.");
            }
        }
    }

    private async Task MeasureAsync(TimeSpan interval, CancellationToken cancellation)
    {
        using var timer = new PeriodicTimer(interval);
        bool warned = false;
        do
        {
            if (_outbox.Reader.Count > Backlog)
            {
                if (!warned)
                {
                    _log.Write("The line cannot keep up, so some rounds of readings are skipped.");
                    warned = true;
                }

                continue;
            }

            lock (_registers)
            {
                Array.ForEach(_station.Measure(), reading => _outbox.Writer.TryWrite(reading));
            }
        }
        while (await timer.WaitForNextTickAsync(cancellation));
    }

    private async Task SendAsync(CancellationToken cancellation)
    {
        await foreach (Message message in _outbox.Reader.ReadAllAsync(cancellation))
        {
            try
            {
                await _serial.SendAsync(_sender.Seal(_device, message), cancellation);
            }
            catch (ArgumentOutOfRangeException)
            {
                _log.Write($"Sent no reply for register {message.Register}: its value is too long for one.");
            }
            catch (InvalidOperationException error)
            {
                throw new ToolException(ExitCode.BadData, error.Message);
            }
        }
    }
}
