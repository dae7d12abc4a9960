using System.Buffers.Binary;

namespace ChaChaFrames;

/// <summary>Where the fields of a frame are, and what each check asks of them.</summary>
internal static class FrameLayout
{
    public const byte Header1 = 0xA5;
    public const int LengthOffset = 2;
    public const int CommandOffset = 4;
    public const int DataOffset = 5;

    private const byte Header2 = 0x5A;
    private const byte Trailer1 = 0xC3;
    private const byte Trailer2 = 0x3C;

    public static void ValidateLimit(int maxDataLength)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(maxDataLength);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(maxDataLength, ushort.MaxValue);
    }

    /// <summary>Writes what precedes the data. The span is exactly the frame.</summary>
    public static void WriteHead(Span<byte> frame, byte command)
    {
        frame[0] = Header1;
        frame[1] = Header2;
        BinaryPrimitives.WriteUInt16LittleEndian(frame[LengthOffset..], (ushort)(frame.Length - Frame.Overhead));
        frame[CommandOffset] = command;
    }

    /// <summary>Writes what follows the data. The span is exactly the frame.</summary>
    public static void WriteTail(Span<byte> frame)
    {
        frame[^4] = Trailer1;
        frame[^3] = Trailer2;
        BinaryPrimitives.WriteUInt16LittleEndian(frame[^2..], Crc16.Compute(frame[..^2]));
    }

    /// <summary>How many bytes a check needs, given that the checks before it have passed.</summary>
    public static int BytesNeeded(FrameCheck check, ReadOnlySpan<byte> bytes) => check switch
    {
        FrameCheck.Header1 => 1,
        FrameCheck.Header2 => 2,
        FrameCheck.Length => CommandOffset,
        FrameCheck.Trailer1 => DataOffset + DataLength(bytes) + 1,
        FrameCheck.Trailer2 => DataOffset + DataLength(bytes) + 2,
        _ => Frame.Overhead + DataLength(bytes),
    };

    /// <summary>Runs a check on exactly the bytes that it needs.</summary>
    public static bool Passes(FrameCheck check, ReadOnlySpan<byte> bytes, int maxDataLength) => check switch
    {
        FrameCheck.Header1 => bytes[^1] == Header1,
        FrameCheck.Header2 => bytes[^1] == Header2,
        FrameCheck.Length => DataLength(bytes) <= maxDataLength,
        FrameCheck.Trailer1 => bytes[^1] == Trailer1,
        FrameCheck.Trailer2 => bytes[^1] == Trailer2,
        _ => StoredCrc(bytes) == Crc16.Compute(bytes[..^2]),
    };

    public static ushort StoredCrc(ReadOnlySpan<byte> frame) => BinaryPrimitives.ReadUInt16LittleEndian(frame[^2..]);

    private static int DataLength(ReadOnlySpan<byte> bytes) =>
        BinaryPrimitives.ReadUInt16LittleEndian(bytes[LengthOffset..]);
}
