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
    private readonly Action<Notice> _report;
    private readonly Link _serial;
    private readonly Lock _registers = new();

    // One job empties each queue. So frames leave in counter order, and a failing disk is not taken for a lost port.
    private readonly Channel<Frame> _inbox = Channel.CreateBounded<Frame>(64);
    private readonly Channel<Message> _outbox = Channel.CreateBounded<Message>(1024);

    public Node(
        SerialLine line, Device device, ICounterStore sent, ICounterStore received, Action<OpenedFrame> applied,
        Action<Notice> report)
    {
        _device = device;
        _received = received;
        _applied = applied;
        _report = report;
        _station = new BaseStation(device.Registers);
        _sender = new FrameSender(FrameDirection.FromNode, sent);
        _receiver = new FrameReceiver(FrameDirection.ToNode, received, device);
        _serial = line.CreateLink(new FrameParser(), FromSerialAsync, report);
    }

    public Task RunAsync(TimeSpan interval, CancellationToken cancellation) => Jobs.RunTogetherAsync(
        cancellation, _serial.RunAsync, AnswerAsync, SendAsync, stop => MeasureAsync(interval, stop));

    private ValueTask FromSerialAsync(ParseResult result, CancellationToken cancellation)
    {
        if (result.Status == ParseStatus.Success)
        {
            return _inbox.Writer.WriteAsync(result.Frame.Clone(), cancellation);
        }

        _report(Refusal.OfBytes(result));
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
                _report(Refusal.OfFrame(frame, status, _receiver).WithLastCounter(_received));
            }
        }
    }

    private void Answer(OpenedFrame request)
    {
        lock (_registers)
        {
            if (_device.Registers.Handle(request) is not { } reply)
            {
                _report(new Notice.UnknownCommand(request.Message.Command));
                return;
            }

            if (request.Message.Command == FrameCommand.Value && reply.Value is not null)
            {
                _applied(request);
            }

            if (!_outbox.Writer.TryWrite(reply))
            {
                _report(new Notice.ReplyDropped(reply.Register, TooLong: false));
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
                    _report(new Notice.ReadingsSkipped());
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
            if (FrameSender.RequiredDataLength(FrameDirection.FromNode, _device, message) > Frame.DefaultMaxDataLength)
            {
                _report(new Notice.ReplyDropped(message.Register, TooLong: true));
            }
            else
            {
                await _serial.SendAsync(_sender.SealFromState(_device, message, out _), cancellation);
            }
        }
    }
}
