namespace ChaChaFrames;

/// <summary>
/// One whole frame that has passed its checks. Those catch noise, not forgery: only a <see cref="FrameReceiver"/>
/// tells who made a frame.
/// </summary>
public readonly struct Frame
{
    /// <summary>The bytes that a frame adds to its data.</summary>
    public const int Overhead = 9;

    /// <summary>
    /// The limit on the length of the data unless the caller sets another, which may be up to 65,535.
    /// </summary>
    public const int DefaultMaxDataLength = 1024;

    internal Frame(ReadOnlyMemory<byte> bytes) => Bytes = bytes;

    /// <summary>The frame as it travels, from the first header to the CRC.</summary>
    public ReadOnlyMemory<byte> Bytes { get; }

    /// <summary>The command byte.</summary>
    public byte Command => Bytes.IsEmpty ? default : Bytes.Span[FrameLayout.CommandOffset];

    /// <summary>The bytes between the command and the trailers.</summary>
    public ReadOnlySpan<byte> Data =>
        Bytes.IsEmpty ? default : Bytes.Span.Slice(FrameLayout.DataOffset, Bytes.Length - Overhead);

    /// <summary>Frames data as it is. <see cref="FrameSender"/> makes sealed frames.</summary>
    /// <param name="destination">Room for the data and <see cref="Overhead"/> bytes. It may overlap the data.</param>
    /// <param name="command">The command byte.</param>
    /// <param name="data">At most 65,535 bytes.</param>
    /// <returns>The length of the frame.</returns>
    /// <exception cref="ArgumentOutOfRangeException">The data is too long or the destination too short.</exception>
    public static int Write(Span<byte> destination, byte command, ReadOnlySpan<byte> data)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThan(data.Length, ushort.MaxValue, nameof(data));
        ArgumentOutOfRangeException.ThrowIfLessThan(destination.Length, data.Length + Overhead, nameof(destination));
        Span<byte> frame = destination[..(data.Length + Overhead)];
        data.CopyTo(frame[FrameLayout.DataOffset..]);
        FrameLayout.WriteHead(frame, command);
        FrameLayout.WriteTail(frame);
        return frame.Length;
    }

    /// <summary>Checks bytes that should be exactly one frame, such as an MQTT payload, and copies nothing.</summary>
    /// <param name="bytes">The bytes. Any after the end of the frame fail the length check.</param>
    /// <param name="maxDataLength">The limit on the length of the data.</param>
    /// <returns>The frame, or the check that stopped it.</returns>
    public static ParseResult Parse(ReadOnlyMemory<byte> bytes, int maxDataLength = DefaultMaxDataLength)
    {
        FrameLayout.ValidateLimit(maxDataLength);
        ReadOnlySpan<byte> span = bytes.Span;
        int needed = 0;
        for (FrameCheck check = FrameCheck.Header1; check <= FrameCheck.Crc; check++)
        {
            needed = FrameLayout.BytesNeeded(check, span);
            if (span.Length < needed)
            {
                return new ParseResult(ParseStatus.Truncated, check, 0);
            }

            if (!FrameLayout.Passes(check, span[..needed], maxDataLength))
            {
                return new ParseResult(ParseStatus.Failure, check, 0);
            }
        }

        return span.Length == needed
            ? new ParseResult(ParseStatus.Success, FrameCheck.Crc, 0, new Frame(bytes))
            : new ParseResult(ParseStatus.Failure, FrameCheck.Length, 0);
    }

    /// <summary>Copies the frame out of the buffer that it was parsed in.</summary>
    /// <returns>A frame that owns its bytes.</returns>
    public Frame Clone() => new(Bytes.ToArray());

    /// <summary>Reads what a sealed frame says of itself, for routing and logs. None of it is authenticated.</summary>
    /// <param name="header">The claimed device, direction and counter.</param>
    /// <returns>False if the data is too short to be sealed.</returns>
    public bool TryGetSealedHeader(out SealedHeader header) => SealedLayout.TryReadHeader(Data, out header);
}
