namespace ChaChaFrames.Gateway;

internal readonly record struct JournalEntry(DateTimeOffset Time, Notice Notice);

/// <param name="Link">The last that was heard of the broker's link, or null before the first attempt has ended.</param>
/// <param name="RefusedCount">All refused input since the start.</param>
/// <param name="Refusals">The latest of it, newest first.</param>
/// <param name="Warnings">The latest of each kind of notice that tells of a loss, or a risk of one.</param>
internal sealed record JournalSnapshot(
    JournalEntry? Link, long RefusedCount, JournalEntry[] Refusals, JournalEntry[] Warnings);

/// <summary>Keeps what the page shows of a monitor's notices, in bounded memory. It is thread-safe.</summary>
internal sealed class Journal(TimeProvider clock)
{
    public const int RefusalsKept = 100;

    private readonly Lock _lock = new();
    private readonly Queue<JournalEntry> _refusals = [];
    private readonly Dictionary<Type, JournalEntry> _warnings = [];
    private JournalEntry? _link;
    private long _refusedCount;

    public void Record(Notice notice)
    {
        var entry = new JournalEntry(clock.GetUtcNow(), notice);
        lock (_lock)
        {
            switch (notice)
            {
                case Notice.Connected or Notice.Disconnected:
                    _link = entry;
                    break;
                case Notice.Refused or Notice.Malformed:
                    _refusedCount++;
                    _refusals.Enqueue(entry);
                    if (_refusals.Count > RefusalsKept)
                    {
                        _refusals.Dequeue();
                    }

                    break;
                case Notice.HistoryFailed or Notice.NoSession or Notice.ShortSession or Notice.OnlyQosZero:
                    _warnings[notice.GetType()] = entry;
                    break;
            }
        }
    }

    public JournalSnapshot Snapshot()
    {
        lock (_lock)
        {
            return new(_link, _refusedCount, [.. _refusals.Reverse()], [.. _warnings.Values]);
        }
    }
}
