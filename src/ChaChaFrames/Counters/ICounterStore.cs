namespace ChaChaFrames;

/// <summary>
/// Keeps one counter for each device and direction: for a sender the last one reserved, for a receiver the last one
/// accepted. A sender and a receiver of opposite directions may share a store; two of the same direction may not.
/// </summary>
public interface ICounterStore
{
    /// <summary>Gets a counter. A receiver asks for every authentic frame, so answer from memory.</summary>
    /// <param name="direction">The direction.</param>
    /// <param name="deviceNumber">The device.</param>
    /// <returns>The highest counter written, or zero.</returns>
    ulong Read(FrameDirection direction, uint deviceNumber);

    /// <summary>Raises counters, and returns only when they would survive a power cut. Otherwise it throws.</summary>
    /// <param name="direction">The direction.</param>
    /// <param name="counters">Device numbers, each at most once, with their new counters.</param>
    void Write(FrameDirection direction, ReadOnlySpan<KeyValuePair<uint, ulong>> counters);
}
