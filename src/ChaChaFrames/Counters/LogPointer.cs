using System.Buffers.Binary;
using System.Numerics;

namespace ChaChaFrames;

/// <summary>Where in a counter file the log is, and its CRC-32C.</summary>
internal readonly record struct LogPointer(int Start, int Length, uint Checksum)
{
    /// <summary>The three fields as LE32, then the CRC-32C of those.</summary>
    public const int Size = 16;

    public int End => checked(Start + Length);

    /// <summary>The pointer in these bytes, or null if they are torn or damaged.</summary>
    public static LogPointer? Read(ReadOnlySpan<byte> bytes)
    {
        var pointer = new LogPointer(
            BinaryPrimitives.ReadInt32LittleEndian(bytes),
            BinaryPrimitives.ReadInt32LittleEndian(bytes[4..]),
            BinaryPrimitives.ReadUInt32LittleEndian(bytes[8..]));
        bool intact = BinaryPrimitives.ReadUInt32LittleEndian(bytes[12..]) == Crc32C(0, bytes[..12]);
        return intact && pointer is { Start: > 0, Length: >= 0 } ? pointer : null;
    }

    public static LogPointer Empty(int start) => new(start, 0, 0);

    /// <summary>The pointer to this log with more bytes at its end.</summary>
    public LogPointer Extend(ReadOnlySpan<byte> bytes) =>
        new(Start, checked(Length + bytes.Length), Crc32C(Checksum, bytes));

    public void Write(Span<byte> bytes)
    {
        BinaryPrimitives.WriteInt32LittleEndian(bytes, Start);
        BinaryPrimitives.WriteInt32LittleEndian(bytes[4..], Length);
        BinaryPrimitives.WriteUInt32LittleEndian(bytes[8..], Checksum);
        BinaryPrimitives.WriteUInt32LittleEndian(bytes[12..], Crc32C(0, bytes[..12]));
    }

    private static uint Crc32C(uint soFar, ReadOnlySpan<byte> bytes)
    {
        uint state = ~soFar;
        foreach (byte next in bytes)
        {
            state = BitOperations.Crc32C(state, next);
        }

        return ~state;
    }
}
