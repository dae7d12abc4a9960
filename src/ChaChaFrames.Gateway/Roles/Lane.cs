namespace ChaChaFrames.Gateway;

/// <summary>One direction through the gateway: its ring, the one frame under way, and its tallies.</summary>
internal sealed class Lane(int capacity)
{
    private readonly FrameRing _ring = new(capacity);
    private long _accepted;
    private long _sent;
    private long _malformed;

    /// <summary>Ends when the lane can use another turn.</summary>
    public Task Ready { get; private set; } = Task.CompletedTask;

    public LaneTotals Totals
    {
        get
        {
            long sent = Interlocked.Read(ref _sent);
            long dropped = _ring.Dropped;
            long waiting = Interlocked.Read(ref _accepted) - sent - dropped;
            return new(sent, waiting, dropped, Interlocked.Read(ref _malformed));
        }
    }

    public void Receive(ParseResult result)
    {
        if (result.Status == ParseStatus.Success)
        {
            Interlocked.Increment(ref _accepted);
            _ring.Add(result.Frame);
        }
        else
        {
            Interlocked.Increment(ref _malformed);
        }
    }

    /// <summary>Starts at most one frame and never waits, so a stalled lane cannot hold up the other.</summary>
    public void TakeTurn(Link destination, CancellationToken cancellation)
    {
        if (Ready.IsCompleted)
        {
            Ready = _ring.TryTake(out Frame frame, out Task arrival)
                ? SendAsync(destination, frame, cancellation)
                : arrival;
        }
    }

    private async Task SendAsync(Link destination, Frame frame, CancellationToken cancellation)
    {
        if (await destination.SendAsync(frame, cancellation))
        {
            Interlocked.Increment(ref _sent);
            return;
        }

        // It failed a check after all: that of the other end's limit on size.
        Interlocked.Decrement(ref _accepted);
        Interlocked.Increment(ref _malformed);
    }
}
