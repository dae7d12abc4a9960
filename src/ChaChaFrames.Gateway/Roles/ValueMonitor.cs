using System.Runtime.InteropServices;
using System.Threading.Channels;

namespace ChaChaFrames.Gateway;

/// <summary>Opens frames from nodes in batches, each made durable with one write, and prints their values.</summary>
internal sealed class ValueMonitor(IEnumerable<Device> devices, ICounterStore counters, ValuePrinter printer, Log log)
{
    private const int LargestBatch = 8192;

    // After a small batch the next waits this long, so a steady stream costs the disk at most 100 commits a second.
    private static readonly TimeSpan Gathering = TimeSpan.FromMilliseconds(10);

    private readonly FrameReceiver _receiver = new(FrameDirection.FromNode, counters, devices);
    private readonly Channel<Arrival> _arrivals = Channel.CreateBounded<Arrival>(LargestBatch);
    private readonly List<OpenedFrame> _opened = [];
    private readonly List<(OpenStatus Status, Frame Frame)> _refused = [];
    private long _acceptedCount;
    private long _refusedCount;

    public string Summary => $"Frames accepted: {_acceptedCount}; refused: {_refusedCount}.";

    public ValueTask AddPayloadAsync(ParseResult result, CancellationToken cancellation) =>
        AddAsync(result, result.Status == ParseStatus.Success ? null : "Refused a message", cancellation);

    public ValueTask AddFromCaptureAsync(ParseResult result, CancellationToken cancellation) => AddAsync(
        result, result.Status == ParseStatus.Success ? null : $"Skipped input at byte {result.Offset}", cancellation);

    /// <summary>Runs until the source ends or is cancelled, and until all that it delivered has been handled.</summary>
    public Task RunAsync(Func<CancellationToken, Task> source, CancellationToken cancellation) => Jobs.RunTogetherAsync(
        cancellation,
        _ => HandleArrivalsAsync(),
        async stop =>
        {
            try
            {
                await source(stop);
            }
            finally
            {
                _arrivals.Writer.Complete();
            }
        });

    private ValueTask AddAsync(ParseResult result, string? failure, CancellationToken cancellation) =>
        _arrivals.Writer.WriteAsync(
            new Arrival(result.Frame.Clone(), failure is null ? null : $"{failure}: it {Reasons.Describe(result)}."),
            cancellation);

    private async Task HandleArrivalsAsync()
    {
        while (await _arrivals.Reader.WaitToReadAsync())
        {
            if (HandleBatch() < LargestBatch / 16)
            {
                await Task.Delay(Gathering);
            }
        }
    }

    private int HandleBatch()
    {
        int count = 0;
        for (; count < LargestBatch && _arrivals.Reader.TryRead(out Arrival arrival); count++)
        {
            if (arrival.Failure is not null)
            {
                log.Write(arrival.Failure);
            }
            else if (_receiver.AddToBatch(arrival.Frame) is var status and not OpenStatus.Accepted)
            {
                _refused.Add((status, arrival.Frame));
            }
        }

        _receiver.CommitBatch(_opened);
        printer.Print(CollectionsMarshal.AsSpan(_opened));
        _opened.ForEach(NoteIfWithoutValue);

        // After the commit, so that the counter that a replay is compared with is in the store.
        _refused.ForEach(refusal => log.Write(Reasons.Refusal(refusal.Status, refusal.Frame, counters)));
        _acceptedCount += _opened.Count;
        _refusedCount += _refused.Count;
        _opened.Clear();
        _refused.Clear();
        return count;
    }

    private void NoteIfWithoutValue(OpenedFrame frame)
    {
        if (frame.Message is { Value: null } message)
        {
            log.Write(message.Command == FrameCommand.Reply
                ? $"Device {frame.Device.Number} refused a request for register {message.Register}."
                : $"Device {frame.Device.Number} sent command {(byte)message.Command} with no value.");
        }
    }

    private readonly record struct Arrival(Frame Frame, string? Failure);
}
