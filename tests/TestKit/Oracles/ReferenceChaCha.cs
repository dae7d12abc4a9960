using System.Buffers.Binary;

namespace TestKit;

/// <summary>RFC 8439, sections 2.1 to 2.4, one block and one byte at a time.</summary>
internal static class ReferenceChaCha
{
    /// <summary>The counter takes what the nonce leaves of the last 16 bytes: 4 or 8.</summary>
    public static byte[] Xor(byte[] input, byte[] nonce, byte[] key, ulong counter)
    {
        byte[] output = new byte[input.Length], block = [];
        for (int i = 0; i < input.Length; i++)
        {
            if (i % 64 == 0)
            {
                uint[] start = State(key, [.. Oracle.LittleEndian((long)counter++, 16 - nonce.Length), .. nonce]);
                block = Serialize([.. Rounds(start).Zip(start, (x, y) => x + y)]);
            }

            output[i] = (byte)(input[i] ^ block[i % 64]);
        }

        return output;
    }

    public static byte[] HChaCha(byte[] nonce, byte[] key)
    {
        uint[] x = Rounds(State(key, nonce));
        return Serialize([.. x[..4], .. x[12..]]);
    }

    private static uint[] State(byte[] key, byte[] counterAndNonce)
    {
        byte[] bytes = [.. "expand 32-byte k"u8, .. key, .. counterAndNonce];
        return [.. Enumerable.Range(0, 16).Select(i => BinaryPrimitives.ReadUInt32LittleEndian(bytes.AsSpan(4 * i)))];
    }

    private static uint[] Rounds(uint[] start)
    {
        uint[] x = [.. start];
        for (int i = 0; i < 10; i++)
        {
            QuarterRound(x, 0, 4, 8, 12);
            QuarterRound(x, 1, 5, 9, 13);
            QuarterRound(x, 2, 6, 10, 14);
            QuarterRound(x, 3, 7, 11, 15);
            QuarterRound(x, 0, 5, 10, 15);
            QuarterRound(x, 1, 6, 11, 12);
            QuarterRound(x, 2, 7, 8, 13);
            QuarterRound(x, 3, 4, 9, 14);
        }

        return x;
    }

    private static void QuarterRound(uint[] x, int a, int b, int c, int d)
    {
        x[d] = uint.RotateLeft(x[d] ^ (x[a] += x[b]), 16);
        x[b] = uint.RotateLeft(x[b] ^ (x[c] += x[d]), 12);
        x[d] = uint.RotateLeft(x[d] ^ (x[a] += x[b]), 8);
        x[b] = uint.RotateLeft(x[b] ^ (x[c] += x[d]), 7);
    }

    private static byte[] Serialize(uint[] words)
    {
        byte[] bytes = new byte[4 * words.Length];
        for (int i = 0; i < words.Length; i++)
        {
            BinaryPrimitives.WriteUInt32LittleEndian(bytes.AsSpan(4 * i), words[i]);
        }

        return bytes;
    }
}
