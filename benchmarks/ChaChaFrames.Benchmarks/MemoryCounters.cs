namespace ChaChaFrames.Benchmarks;

/// <summary>Counters without a disk, for one direction.</summary>
internal sealed class MemoryCounters : Dictionary<uint, ulong>, ICounterStore
{
    public ulong Read(FrameDirection direction, uint deviceNumber) =>
        TryGetValue(deviceNumber, out ulong counter) ? counter : 0;

    public void Write(FrameDirection direction, ReadOnlySpan<KeyValuePair<uint, ulong>> counters)
    {
        foreach ((uint number, ulong counter) in counters)
        {
            this[number] = counter;
        }
    }
}
