namespace ChaChaFrames.Gateway;

internal enum Presence
{
    /// <summary>It has sent a frame within the limit, and the monitor still listens.</summary>
    Live,

    /// <summary>The monitor has listened for longer than the limit, and heard nothing.</summary>
    Silent,
    Unheard,

    /// <summary>It was heard once, and the monitor has not listened for long enough to say more.</summary>
    Unknown,
}

/// <summary>How old a piece of news is.</summary>
/// <param name="Time">When it reached the monitor, or a time by which it had.</param>
/// <param name="Age">Null if that is not known.</param>
/// <param name="IsOld">Whether it is older than the limit on silence, or may be.</param>
internal readonly record struct Recency(DateTimeOffset Time, TimeSpan? Age, bool IsOld);

internal sealed record DeviceSnapshot(
    Device Device, Presence Presence, Recency? Heard, (Reading Reading, Recency Recency)[] Latest);

/// <param name="Counts">How many devices match the text, by <see cref="Presence"/>.</param>
/// <param name="Matches">How many of those have the presence that was asked for.</param>
/// <param name="Skipped">How many matches come before this page.</param>
/// <param name="Devices">The page.</param>
internal sealed record FleetPage(int[] Counts, int Matches, int Skipped, DeviceSnapshot[] Devices);

/// <summary>
/// What is known of each device, and since when. It is thread-safe, and a reader locks one device at a time.
/// </summary>
internal sealed class Fleet
{
    private readonly Entry[] _inOrder;
    private readonly Dictionary<uint, Entry> _byNumber;
    private readonly TimeSpan _silentAfter;
    private readonly Hearing _hearing;

    public Fleet(IEnumerable<Device> devices, TimeSpan silentAfter, Hearing hearing)
    {
        _inOrder = [.. devices.OrderBy(device => device.Number).Select(device => new Entry(device))];
        _byNumber = _inOrder.ToDictionary(entry => entry.Device.Number);
        _silentAfter = silentAfter;
        _hearing = hearing;
    }

    private enum Dating
    {
        /// <summary>It arrived in this run, as soon as it was sent.</summary>
        Witnessed,

        /// <summary>From an earlier run, and so by the wall clock alone.</summary>
        Stored,
        Unknown,
    }

    /// <summary>Notes a frame. One without a reading still shows that its device is there.</summary>
    public void Hear(uint number, Moment arrived, bool wasQueued, Reading? reading) => _byNumber[number].Update(
        new Stamp(arrived, wasQueued ? Dating.Unknown : Dating.Witnessed), _hearing.State.Listened, reading);

    /// <summary>Takes a reading from an earlier run, unless the devices file no longer describes it.</summary>
    public void Restore(Reading reading)
    {
        if (!_byNumber.TryGetValue(reading.Device, out Entry? entry)
            || entry.Device.Registers.Find(reading.Register)?.Type != reading.Value.Type)
        {
            return;
        }

        Moment now = _hearing.State.Now;
        Stamp stamp = reading.Time is { } time && time <= now.Time
            ? new(new Moment(time, now.Uptime - (now.Time - time)), Dating.Stored)
            : new(now, Dating.Unknown);
        entry.Update(stamp, TimeSpan.Zero, reading);
    }

    public DeviceSnapshot? Find(uint number) =>
        _byNumber.TryGetValue(number, out Entry? entry) ? Snapshot(entry, _hearing.State) : null;

    /// <summary>
    /// The device with the text as its number, and then those with it in their ID. A page past the end is the last.
    /// </summary>
    public FleetPage Search(string text, Presence? only, int page, int pageSize)
    {
        HearingState hearing = _hearing.State;
        uint? number = uint.TryParse(text.TrimStart('#'), out uint parsed) ? parsed : null;
        var counts = new int[Enum.GetValues<Presence>().Length];
        List<Entry> matches = [];
        foreach (Entry entry in _inOrder)
        {
            bool isExact = entry.Device.Number == number;
            if (isExact || entry.Device.Id.Contains(text, StringComparison.OrdinalIgnoreCase))
            {
                Presence presence = PresenceOf(entry, hearing);
                counts[(int)presence]++;
                if (presence == (only ?? presence))
                {
                    matches.Insert(isExact ? 0 : matches.Count, entry);
                }
            }
        }

        int skipped = Math.Clamp(page, 0, Math.Max(0, matches.Count - 1) / pageSize) * pageSize;
        DeviceSnapshot[] shown = [.. matches.Skip(skipped).Take(pageSize).Select(entry => Snapshot(entry, hearing))];
        return new(counts, matches.Count, skipped, shown);
    }

    private DeviceSnapshot Snapshot(Entry entry, HearingState hearing)
    {
        lock (entry.Lock)
        {
            return new(
                entry.Device,
                PresenceOf(entry, hearing),
                entry.Heard is { } heard ? RecencyOf(heard, hearing.Now) : null,
                [.. entry.Latest.Select(latest => (latest.Reading, RecencyOf(latest.Stamp, hearing.Now)))]);
        }
    }

    private Recency RecencyOf(Stamp stamp, Moment now)
    {
        TimeSpan? age = stamp.Dating == Dating.Unknown ? null : now.Since(stamp.Moment);
        return new(stamp.Moment.Time, age, IsOld: age is null || age > _silentAfter);
    }

    private Presence PresenceOf(Entry entry, HearingState hearing)
    {
        lock (entry.Lock)
        {
            if (entry.Heard is not { } heard)
            {
                return Presence.Unheard;
            }

            if (!hearing.IsListening)
            {
                return Presence.Unknown;
            }

            if (heard.Dating == Dating.Witnessed && !RecencyOf(heard, hearing.Now).IsOld)
            {
                return Presence.Live;
            }

            return hearing.Listened - entry.ListenedWhenHeard > _silentAfter ? Presence.Silent : Presence.Unknown;
        }
    }

    private readonly record struct Stamp(Moment Moment, Dating Dating);

    private sealed class Entry(Device device)
    {
        public Device Device => device;

        public Lock Lock { get; } = new();

        public Stamp? Heard { get; private set; }

        public TimeSpan ListenedWhenHeard { get; private set; }

        public List<(Reading Reading, Stamp Stamp)> Latest { get; } = [];

        public void Update(Stamp heard, TimeSpan listened, Reading? news)
        {
            lock (Lock)
            {
                Heard = heard;
                ListenedWhenHeard = listened;
                if (news is { } reading)
                {
                    Latest.RemoveAll(old => old.Reading.Register == reading.Register);
                    Latest.Add((reading, heard));
                }
            }
        }
    }
}
