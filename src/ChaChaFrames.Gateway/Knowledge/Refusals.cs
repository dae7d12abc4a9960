namespace ChaChaFrames.Gateway;

/// <summary>The refusals that have one sender, one cause and, where that matters, one register.</summary>
/// <param name="Id">Counts the groups in the order in which they began.</param>
/// <param name="Latest">The last of them.</param>
/// <param name="Last">When that came.</param>
/// <param name="Count">How many there were.</param>
internal sealed record RefusalGroup(long Id, Refusal Latest, Moment Last, long Count);

/// <summary>
/// What was refused since the start, in groups, so that one sender's flood hides no other. It is thread-safe.
/// </summary>
internal sealed class Refusals(Func<uint, bool> isListed, TimeProvider clock)
{
    public const int MostShown = 100;

    // Anyone can make up numbers, so of those that the devices file lacks only the newest are kept.
    public const int MostStrangers = 50;

    private const long Nobody = -1;

    private readonly Lock _lock = new();
    private readonly Dictionary<long, List<RefusalGroup>> _bySender = [];
    private readonly Queue<long> _strangers = [];
    private long _groupsBegun;
    private long _total;

    public long Total => Interlocked.Read(ref _total);

    public void Record(Refusal refusal)
    {
        var now = Moment.Now(clock);
        Interlocked.Increment(ref _total);
        lock (_lock)
        {
            List<RefusalGroup> groups = GroupsOf(refusal.Sender);
            int index = groups.FindIndex(
                group => group.Latest.Cause == refusal.Cause && group.Latest.Register == refusal.Register);
            if (index < 0)
            {
                groups.Add(new RefusalGroup(++_groupsBegun, refusal, now, Count: 1));
            }
            else
            {
                groups[index] = new RefusalGroup(groups[index].Id, refusal, now, groups[index].Count + 1);
            }
        }
    }

    public long CountOf(uint sender)
    {
        lock (_lock)
        {
            return _bySender.GetValueOrDefault(sender)?.Sum(group => group.Count) ?? 0;
        }
    }

    /// <summary>The groups that grew last, of one sender or of all, in an order that stays: newest first.</summary>
    public RefusalGroup[] Latest(uint? sender)
    {
        RefusalGroup[] all;
        lock (_lock)
        {
            all = [.. _bySender.Where(pair => pair.Key == (sender ?? pair.Key)).SelectMany(pair => pair.Value)];
        }

        return [.. all.OrderByDescending(group => group.Last.Uptime).Take(MostShown).OrderByDescending(g => g.Id)];
    }

    private List<RefusalGroup> GroupsOf(uint? sender)
    {
        long key = sender ?? Nobody;
        if (_bySender.TryGetValue(key, out List<RefusalGroup>? groups))
        {
            return groups;
        }

        if (sender is { } number && !isListed(number))
        {
            _strangers.Enqueue(key);
        }

        if (_strangers.Count > MostStrangers)
        {
            _bySender.Remove(_strangers.Dequeue());
        }

        return _bySender[key] = [];
    }
}
