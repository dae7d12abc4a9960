namespace ChaChaFrames;

/// <summary>The part of a sealed frame that can be read without its key. Anyone can forge it.</summary>
public readonly struct SealedHeader
{
    internal SealedHeader(uint deviceNumber, FrameDirection direction, ulong counter)
    {
        DeviceNumber = deviceNumber;
        Direction = direction;
        Counter = counter;
    }

    /// <summary>The number of the device whose key should open the frame.</summary>
    public uint DeviceNumber { get; }

    /// <summary>Which way the frame travels.</summary>
    public FrameDirection Direction { get; }

    /// <summary>The sender's counter.</summary>
    public ulong Counter { get; }
}
