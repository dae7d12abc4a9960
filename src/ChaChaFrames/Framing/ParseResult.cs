namespace ChaChaFrames;

/// <summary>The outcome of one attempt to parse a frame.</summary>
public readonly struct ParseResult
{
    internal ParseResult(ParseStatus status, FrameCheck check, long offset, Frame frame = default)
    {
        Status = status;
        Check = check;
        Offset = offset;
        Frame = frame;
    }

    /// <summary>How the attempt ended.</summary>
    public ParseStatus Status { get; }

    /// <summary>Where it ended: the check that failed or that lacked its bytes, or on success the CRC.</summary>
    public FrameCheck Check { get; }

    /// <summary>The position in the input of the attempt's first byte.</summary>
    public long Offset { get; }

    /// <summary>
    /// The frame on success, and otherwise an empty one. From a parser or a reader it is valid until the next read;
    /// <see cref="Frame.Clone"/> keeps it longer.
    /// </summary>
    public Frame Frame { get; }
}
