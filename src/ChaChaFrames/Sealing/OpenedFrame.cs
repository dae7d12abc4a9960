namespace ChaChaFrames;

/// <summary>
/// An authentic, new frame whose counter is durable, so it is safe to act on. It owns all that it holds.
/// </summary>
public readonly struct OpenedFrame
{
    internal OpenedFrame(Device device, SealedHeader header, in Message message)
    {
        Device = device;
        Direction = header.Direction;
        Counter = header.Counter;
        Message = message;
    }

    /// <summary>The device whose key opened the frame.</summary>
    public Device Device { get; }

    /// <summary>Which way the frame travelled.</summary>
    public FrameDirection Direction { get; }

    /// <summary>The sender's counter, which a reply names.</summary>
    public ulong Counter { get; }

    /// <summary>What the frame says.</summary>
    public Message Message { get; }
}
