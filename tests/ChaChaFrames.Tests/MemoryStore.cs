namespace ChaChaFrames.Tests;

/// <summary>A store that counts its writes and can fail in one of them, before or after it takes effect.</summary>
internal sealed class MemoryStore : ICounterStore
{
    private readonly Dictionary<(FrameDirection, uint), ulong> _counters = [];

    public int Writes { get; private set; }

    public int FailAtWrite { get; set; }

    public bool FailedWriteTakesEffect { get; set; }

    public ulong Read(FrameDirection direction, uint deviceNumber) =>
        _counters.GetValueOrDefault((direction, deviceNumber));

    public void Write(FrameDirection direction, ReadOnlySpan<KeyValuePair<uint, ulong>> counters)
    {
        bool fails = ++Writes == FailAtWrite;
        foreach ((uint number, ulong counter) in fails && !FailedWriteTakesEffect ? [] : counters)
        {
            _counters[(direction, number)] = counter;
        }

        if (fails)
        {
            throw new IOException("The disk failed.");
        }
    }
}
