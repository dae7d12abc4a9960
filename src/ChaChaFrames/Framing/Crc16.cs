using System.Buffers.Binary;

namespace ChaChaFrames;

/// <summary>
/// CRC-16/IBM-3740. A state is a polynomial over GF(2) modulo x^16 + x^12 + x^5 + 1. Frames hold only public bytes, so
/// the table look-ups leak nothing.
/// </summary>
internal static class Crc16
{
    public const ushort Initial = 0xFFFF;

    private const int Polynomial = 0x1021;
    private const int Slices = 8;

    // Entry 256 * k + b is the state after byte b and then k zero bytes, starting from zero.
    private static readonly ushort[] Table = BuildTable();

    public static ushort Compute(ReadOnlySpan<byte> bytes)
    {
        ushort[] table = Table;
        ushort state = Initial;
        for (; bytes.Length >= Slices; bytes = bytes[Slices..])
        {
            // Only the first two look-ups wait for the previous state.
            int rest = table[0x500 + bytes[2]] ^ table[0x400 + bytes[3]] ^ table[0x300 + bytes[4]]
                ^ table[0x200 + bytes[5]] ^ table[0x100 + bytes[6]] ^ table[bytes[7]];
            int first = state ^ BinaryPrimitives.ReadUInt16BigEndian(bytes);
            state = (ushort)(rest ^ table[0x700 + (first >> 8)] ^ table[0x600 + (first & 0xFF)]);
        }

        foreach (byte next in bytes)
        {
            state = Update(state, next);
        }

        return state;
    }

    public static ushort Update(ushort state, byte next) => (ushort)((state << 8) ^ Table[(state >> 8) ^ next]);

    public static ushort Multiply(ushort left, ushort right)
    {
        int product = 0;
        for (int bit = 15; bit >= 0; bit--)
        {
            product = (product << 1) ^ (-((product >> 15) & 1) & Polynomial) ^ (-((right >> bit) & 1) & left);
        }

        return (ushort)product;
    }

    private static ushort[] BuildTable()
    {
        const ushort XToThe8 = 0x100;
        const ushort XToThe16 = Polynomial;
        var table = new ushort[256 * Slices];
        for (int i = 0; i < table.Length; i++)
        {
            table[i] = i < 256 ? Multiply((ushort)i, XToThe16) : Multiply(table[i - 256], XToThe8);
        }

        return table;
    }
}
