namespace ChaChaFrames.Gateway;

/// <param name="Now">When this held.</param>
/// <param name="Link">The last news of the broker's link, or null before the first attempt has ended.</param>
/// <param name="IsStuck">Whether frames wait behind a batch that does not end.</param>
/// <param name="Listened">For how long, in all, a frame would have been heard.</param>
internal readonly record struct HearingState(Moment Now, Notice? Link, bool IsStuck, TimeSpan Listened)
{
    public bool IsListening => Link is Notice.Connected && !IsStuck;
}

/// <summary>Whether the monitor can hear its devices. Silence means something only then. It is thread-safe.</summary>
internal sealed class Hearing(TimeProvider clock)
{
    private readonly Lock _lock = new();
    private HearingState _atLastNews;

    public HearingState State
    {
        get
        {
            lock (_lock)
            {
                var now = Moment.Now(clock);
                TimeSpan more = _atLastNews.IsListening ? now.Since(_atLastNews.Now) : TimeSpan.Zero;
                return _atLastNews with { Now = now, Listened = _atLastNews.Listened + more };
            }
        }
    }

    public void Record(Notice notice)
    {
        lock (_lock)
        {
            _atLastNews = notice switch
            {
                Notice.Connected or Notice.Disconnected => State with { Link = notice },
                Notice.Stuck or Notice.Unstuck => State with { IsStuck = notice is Notice.Stuck },
                _ => _atLastNews,
            };
        }
    }
}
