namespace ChaChaFrames.Gateway;

internal enum Presence
{
    Live,
    Silent,
    Unheard,
}

internal sealed record DeviceSnapshot(Device Device, Presence Presence, DateTimeOffset? Heard, Reading[] Latest);

/// <param name="Counts">How many devices match the text, by <see cref="Presence"/>.</param>
/// <param name="Matches">How many of those have the presence that was asked for.</param>
/// <param name="Skipped">How many matches come before this page.</param>
/// <param name="Devices">The page.</param>
internal sealed record FleetPage(int[] Counts, int Matches, int Skipped, DeviceSnapshot[] Devices);

/// <summary>
/// What each device last reported. It is thread-safe, and a reader locks one device at a time, only to copy it.
/// </summary>
internal sealed class Fleet
{
    private readonly Entry[] _inOrder;
    private readonly Dictionary<uint, Entry> _byNumber;
    private readonly TimeSpan _silentAfter;
    private readonly TimeProvider _clock;

    public Fleet(IEnumerable<Device> devices, TimeSpan silentAfter, TimeProvider clock)
    {
        _inOrder = [.. devices.OrderBy(device => device.Number).Select(device => new Entry(device))];
        _byNumber = _inOrder.ToDictionary(entry => entry.Device.Number);
        _silentAfter = silentAfter;
        _clock = clock;
    }

    /// <summary>Notes a frame without a value, which still shows that its device is there.</summary>
    public void Hear(uint number, DateTimeOffset time) => _byNumber[number].Update(time, null);

    /// <summary>A stored reading that the devices file no longer describes is passed over.</summary>
    public void Record(Reading reading)
    {
        if (_byNumber.TryGetValue(reading.Device, out Entry? entry)
            && entry.Device.Registers.Find(reading.Register)?.Type == reading.Value.Type)
        {
            entry.Update(reading.Time, reading);
        }
    }

    public DeviceSnapshot? Find(uint number) =>
        _byNumber.TryGetValue(number, out Entry? entry) ? Snapshot(entry, _clock.GetUtcNow()) : null;

    /// <summary>Devices with the text in their ID, or as their number. A page past the end is the last.</summary>
    public FleetPage Search(string text, Presence? only, int page, int pageSize)
    {
        DateTimeOffset now = _clock.GetUtcNow();
        uint? number = uint.TryParse(text, out uint parsed) ? parsed : null;
        var counts = new int[Enum.GetValues<Presence>().Length];
        List<Entry> matches = [];
        foreach (Entry entry in _inOrder)
        {
            if (entry.Device.Number == number || entry.Device.Id.Contains(text, StringComparison.OrdinalIgnoreCase))
            {
                Presence presence = PresenceOf(entry.Heard, now);
                counts[(int)presence]++;
                if (presence == (only ?? presence))
                {
                    matches.Add(entry);
                }
            }
        }

        int skipped = Math.Clamp(page, 0, Math.Max(0, matches.Count - 1) / pageSize) * pageSize;
        return new(
            counts, matches.Count, skipped, [.. matches.Skip(skipped).Take(pageSize).Select(e => Snapshot(e, now))]);
    }

    private DeviceSnapshot Snapshot(Entry entry, DateTimeOffset now)
    {
        DateTimeOffset? heard = entry.Heard;
        return new(entry.Device, PresenceOf(heard, now), heard, entry.CopyLatest());
    }

    private Presence PresenceOf(DateTimeOffset? heard, DateTimeOffset now) =>
        heard is null ? Presence.Unheard : now - heard > _silentAfter ? Presence.Silent : Presence.Live;

    private sealed class Entry(Device device)
    {
        private readonly List<Reading> _latest = [];
        private long _heardTicks;

        public Device Device => device;

        public DateTimeOffset? Heard =>
            Volatile.Read(ref _heardTicks) is > 0 and var ticks ? new(ticks, TimeSpan.Zero) : null;

        public void Update(DateTimeOffset heard, Reading? news)
        {
            Volatile.Write(ref _heardTicks, heard.UtcTicks);
            if (news is not { } reading)
            {
                return;
            }

            lock (_latest)
            {
                int index = _latest.FindIndex(old => old.Register == reading.Register);
                if (index < 0)
                {
                    _latest.Add(reading);
                }
                else
                {
                    _latest[index] = reading;
                }
            }
        }

        public Reading[] CopyLatest()
        {
            lock (_latest)
            {
                return [.. _latest];
            }
        }
    }
}
