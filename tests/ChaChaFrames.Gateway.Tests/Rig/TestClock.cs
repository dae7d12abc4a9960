using System.Diagnostics;
using Microsoft.Extensions.Time.Testing;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>Ages and timers move only when a test says so. The wall clock also runs, and can be set.</summary>
internal sealed class TestClock : TimeProvider
{
    private readonly FakeTimeProvider _steady = new(new DateTimeOffset(2026, 6, 1, 12, 0, 0, TimeSpan.Zero));
    private readonly Stopwatch _running = Stopwatch.StartNew();

    public TimeSpan WallOffset { get; set; }

    public override long TimestampFrequency => _steady.TimestampFrequency;

    public void Advance(double seconds) => _steady.Advance(TimeSpan.FromSeconds(seconds));

    public override long GetTimestamp() => _steady.GetTimestamp();

    public override DateTimeOffset GetUtcNow() => _steady.GetUtcNow() + _running.Elapsed + WallOffset;

    public override ITimer CreateTimer(TimerCallback callback, object state, TimeSpan dueTime, TimeSpan period) =>
        _steady.CreateTimer(callback, state, dueTime, period);
}
