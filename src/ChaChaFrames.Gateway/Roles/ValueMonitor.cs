using System.Runtime.InteropServices;
using System.Threading.Channels;

namespace ChaChaFrames.Gateway;

internal readonly record struct MonitorTotals(long Accepted, long Refused);

/// <summary>
/// Opens frames from nodes in batches. A batch is made durable with one write, then handed over, and only then
/// acknowledged. So whatever fails, the broker still has every later frame, and one batch at most is lost.
/// </summary>
internal sealed class ValueMonitor(
    IEnumerable<Device> devices, ICounterStore counters, Action<ReadOnlySpan<OpenedFrame>> accepted,
    Action<Notice> report, int largestBatch = ValueMonitor.LargestLiveBatch)
{
    public const int LargestLiveBatch = 256;

    // After a batch with room to spare the next waits this long, so a light stream costs at most 100 commits a second.
    private static readonly TimeSpan Gathering = TimeSpan.FromMilliseconds(10);

    // How long a batch may still take after the order to stop.
    private static readonly TimeSpan Grace = TimeSpan.FromSeconds(2);

    private readonly FrameReceiver _receiver = new(FrameDirection.FromNode, counters, devices);
    private readonly Channel<Arrival> _arrivals = Channel.CreateBounded<Arrival>(8192);
    private readonly List<Arrival> _batch = [];
    private readonly List<OpenedFrame> _opened = [];
    private readonly List<(OpenStatus Status, Frame Frame)> _refused = [];

    public MonitorTotals Totals { get; private set; }

    public ValueTask AddAsync(Delivery delivery, CancellationToken cancellation) =>
        _arrivals.Writer.WriteAsync(Arrival.Of(delivery.Result, offset: null, delivery.Acknowledge), cancellation);

    public ValueTask AddFromCaptureAsync(ParseResult result, CancellationToken cancellation) =>
        _arrivals.Writer.WriteAsync(Arrival.Of(result, result.Offset, acknowledge: null), cancellation);

    /// <summary>
    /// Runs until the source has ended or the token is cancelled, and all that came before is handled. The source is
    /// stopped last, so that it can still acknowledge.
    /// </summary>
    public Task RunAsync(Func<CancellationToken, Task> source, CancellationToken cancellation) => Jobs.RunTogetherAsync(
        CancellationToken.None,
        _ => HandleArrivalsAsync(cancellation),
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

    private async Task HandleArrivalsAsync(CancellationToken cancellation)
    {
        try
        {
            while (await _arrivals.Reader.WaitToReadAsync(cancellation))
            {
                await HandleNextBatchAsync(cancellation);
                if (_batch.Count < LargestLiveBatch)
                {
                    await Task.Delay(Gathering, cancellation);
                }
            }
        }
        catch (OperationCanceledException) when (cancellation.IsCancellationRequested)
        {
            // Without a kept session, what has arrived would not come again.
            for (int left = _arrivals.Reader.Count; left > 0; left -= _batch.Count)
            {
                await HandleNextBatchAsync(cancellation);
            }
        }
    }

    private async Task HandleNextBatchAsync(CancellationToken cancellation)
    {
        _batch.Clear();
        while (_batch.Count < largestBatch && _arrivals.Reader.TryRead(out Arrival arrival))
        {
            _batch.Add(arrival);
        }

        using var overdue = new CancellationTokenSource();
        await using CancellationTokenRegistration _ = cancellation.Register(() => overdue.CancelAfter(Grace));
        try
        {
            // On another thread, because a write to a full pipe cannot be cancelled, only left behind.
            await Task.Run(HandleBatch, CancellationToken.None).WaitAsync(overdue.Token);
        }
        catch (Exception error) when (error is IOException or OperationCanceledException)
        {
            string cause = error is IOException ? error.Message : "Stopped while the output was blocked";
            throw new IOException(
                $"{cause.TrimEnd('.')}. The batch in hand may be lost; frames in it: {_batch.Count}. Frames behind it, "
                + $"which only a kept session or a file gives again: {_arrivals.Reader.Count}.",
                error);
        }

        await AcknowledgeBatchAsync().WaitAsync(overdue.Token);
    }

    private void HandleBatch()
    {
        _opened.Clear();
        _refused.Clear();
        foreach (Arrival arrival in _batch)
        {
            if (arrival.Failure is not null)
            {
                report(arrival.Failure);
            }
            else if (arrival.Frame is { } frame
                && _receiver.AddToBatch(frame) is var status and not OpenStatus.Accepted)
            {
                _refused.Add((status, frame));
            }
        }

        _receiver.CommitBatch(_opened);
        accepted(CollectionsMarshal.AsSpan(_opened));
        Totals = new(Totals.Accepted + _opened.Count, Totals.Refused + _refused.Count);
        foreach (OpenedFrame frame in _opened.Where(frame => frame.Message.Value is null))
        {
            report(new Notice.NoValue(frame));
        }

        // After the commit, so that the counter that a replay is compared with is in the store.
        _refused.ForEach(refusal => report(Notice.Refused.Of(refusal.Status, refusal.Frame, counters)));
    }

    private async Task AcknowledgeBatchAsync()
    {
        foreach (Arrival arrival in _batch)
        {
            await (arrival.Acknowledge?.Invoke() ?? Task.CompletedTask);
        }
    }

    private readonly record struct Arrival(Frame? Frame, Notice.Malformed? Failure, Func<Task>? Acknowledge)
    {
        public static Arrival Of(ParseResult? result, long? offset, Func<Task>? acknowledge) => result switch
        {
            null => new(null, null, acknowledge),
            { Status: ParseStatus.Success } parsed => new(parsed.Frame.Clone(), null, acknowledge),
            { } failed => new(null, new(failed.Status, failed.Check, offset), acknowledge),
        };
    }
}
