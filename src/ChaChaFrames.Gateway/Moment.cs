namespace ChaChaFrames.Gateway;

/// <summary>A time on both clocks. The wall clock only names it; ages come from the one that nobody can set.</summary>
internal readonly record struct Moment(DateTimeOffset Time, TimeSpan Uptime)
{
    public static Moment Now(TimeProvider clock) => new(clock.GetUtcNow(), clock.GetElapsedTime(0));

    public TimeSpan Since(Moment earlier) => Uptime - earlier.Uptime;
}
