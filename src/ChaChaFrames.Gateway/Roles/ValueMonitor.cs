using System.Runtime.InteropServices;
using System.Threading.Channels;

namespace ChaChaFrames.Gateway;

internal readonly record struct MonitorTotals(long Accepted, long Refused);

/// <summary>An accepted frame. It was sent when it arrived, unless it was queued: then nobody knows when.</summary>
internal readonly record struct HeardFrame(OpenedFrame Frame, Moment Arrived, bool WasQueued);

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
    private readonly List<Arrival> _accepted = [];
    private readonly List<Refusal> _refused = [];

    public TimeProvider Clock { get; init; } = TimeProvider.System;

    /// <summary>How long a batch may take before the monitor reports that it is stuck.</summary>
    public TimeSpan StuckAfter { get; init; } = Timeout.InfiniteTimeSpan;

    /// <summary>Gets each accepted frame before its batch is handed over, which may block.</summary>
    public Action<HeardFrame>? Heard { get; init; }

    public MonitorTotals Totals { get; private set; }

    public ValueTask AddAsync(Delivery delivery, CancellationToken cancellation)
    {
        var arrival = new Arrival(delivery.Acknowledge, delivery.Sender, Moment.Now(Clock), delivery.WasQueued);
        return _arrivals.Writer.WriteAsync(
            delivery.Result switch
            {
                null => arrival,
                { Status: ParseStatus.Success } parsed => arrival with { Frame = parsed.Frame.Clone() },
                { } failed => arrival with { Failure = Refusal.OfMessage(failed, delivery.Sender) },
            },
            cancellation);
    }

    public ValueTask AddFromCaptureAsync(ParseResult result, CancellationToken cancellation) =>
        _arrivals.Writer.WriteAsync(
            result.Status == ParseStatus.Success
                ? new() { Frame = result.Frame.Clone() }
                : new() { Failure = Refusal.OfBytes(result) },
            cancellation);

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
            await WatchAsync(Task.Run(HandleBatch, CancellationToken.None), overdue.Token);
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

    private async Task WatchAsync(Task batch, CancellationToken overdue)
    {
        try
        {
            await batch.WaitAsync(StuckAfter, Clock, overdue);
        }
        catch (TimeoutException)
        {
            report(new Notice.Stuck());
            await batch.WaitAsync(overdue);
            report(new Notice.Unstuck());
        }
    }

    private void HandleBatch()
    {
        _opened.Clear();
        _accepted.Clear();
        _refused.Clear();
        _batch.ForEach(Check);
        _receiver.CommitBatch(_opened);
        for (int i = 0; i < _opened.Count; i++)
        {
            Heard?.Invoke(new HeardFrame(_opened[i], _accepted[i].Time, _accepted[i].WasQueued));
        }

        accepted(CollectionsMarshal.AsSpan(_opened));
        Totals = new(Totals.Accepted + _opened.Count, Totals.Refused + _refused.Count);
        foreach (OpenedFrame frame in _opened.Where(frame => frame.Message.Value is null))
        {
            report(new Notice.NoValue(frame));
        }

        // After the commit, so that the counter that a replay is compared with is in the store.
        _refused.ForEach(refusal => report(refusal.WithLastCounter(counters)));
    }

    private void Check(Arrival arrival)
    {
        if (arrival.Failure is not null)
        {
            report(arrival.Failure);
        }

        if (arrival.Frame is not { } frame)
        {
            return;
        }

        OpenStatus status = _receiver.AddToBatch(frame);
        if (status == OpenStatus.Accepted)
        {
            _accepted.Add(arrival);
        }
        else
        {
            _refused.Add(Refusal.OfFrame(frame, status, _receiver, arrival.Sender));
        }
    }

    private async Task AcknowledgeBatchAsync()
    {
        foreach (Arrival arrival in _batch)
        {
            await (arrival.Acknowledge?.Invoke() ?? Task.CompletedTask);
        }
    }

    private readonly record struct Arrival(
        Func<Task>? Acknowledge, uint? Sender, Moment Time, bool WasQueued, Frame? Frame = null,
        Refusal? Failure = null);
}
