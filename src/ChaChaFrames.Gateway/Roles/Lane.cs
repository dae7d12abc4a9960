namespace ChaChaFrames.Gateway;

/// <summary>One direction through the gateway: its ring, the one frame under way, and its tallies.</summary>
internal sealed class Lane(string name, int capacity)
{
    private readonly FrameRing _ring = new(capacity);
    private long _accepted;
    private long _sent;
    private long _malformed;

    /// <summary>Ends when the lane can use another turn.</summary>
    public Task Ready { get; private set; } = Task.CompletedTask;

    public long Losses => _ring.Dropped + Interlocked.Read(ref _malformed);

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

    public override string ToString()
    {
        (long sent, long dropped) = (Interlocked.Read(ref _sent), _ring.Dropped);
        return $"{name}: {sent} forwarded, {Interlocked.Read(ref _accepted) - sent - dropped} not yet sent, "
            + $"{dropped} dropped from a full buffer, {Interlocked.Read(ref _malformed)} failed a check";
    }

    private async Task SendAsync(Link destination, Frame frame, CancellationToken cancellation)
    {
        await destination.SendAsync(frame, cancellation);
        Interlocked.Increment(ref _sent);
    }
}
