using System.Buffers.Binary;

namespace TestKit;

/// <summary>RFC 7693, sections 2 and 3.</summary>
internal static class ReferenceBlake2b
{
    private static readonly ulong[] IV =
    [
        0x6A09E667F3BCC908, 0xBB67AE8584CAA73B, 0x3C6EF372FE94F82B, 0xA54FF53A5F1D36F1,
        0x510E527FADE682D1, 0x9B05688C2B3E6C1F, 0x1F83D9ABFB41BD6B, 0x5BE0CD19137E2179,
    ];

    private static readonly int[][] Sigma =
    [
        [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15],
        [14, 10, 4, 8, 9, 15, 13, 6, 1, 12, 0, 2, 11, 7, 5, 3],
        [11, 8, 12, 0, 5, 2, 15, 13, 10, 14, 3, 6, 7, 1, 9, 4],
        [7, 9, 3, 1, 13, 12, 11, 14, 2, 6, 5, 10, 4, 0, 15, 8],
        [9, 0, 5, 7, 2, 4, 10, 15, 14, 1, 11, 12, 6, 8, 3, 13],
        [2, 12, 6, 10, 0, 11, 8, 3, 4, 13, 7, 5, 15, 14, 1, 9],
        [12, 5, 1, 15, 14, 13, 4, 10, 0, 7, 6, 3, 9, 2, 8, 11],
        [13, 11, 7, 14, 12, 1, 3, 9, 5, 0, 15, 4, 8, 6, 2, 10],
        [6, 15, 14, 9, 11, 3, 0, 8, 12, 2, 13, 7, 1, 4, 10, 5],
        [10, 2, 8, 4, 7, 6, 1, 5, 15, 11, 9, 14, 3, 12, 13, 0],
    ];

    public static byte[] Hash(int size, byte[] message, byte[] key)
    {
        byte[] data = key.Length > 0 ? [.. key, .. new byte[128 - key.Length], .. message] : message;
        ulong[] h = [.. IV];
        h[0] ^= (ulong)(0x01010000 ^ (key.Length << 8) ^ size);
        int blocks = Math.Max(1, (data.Length + 127) / 128);
        for (int i = 0; i < blocks; i++)
        {
            int end = Math.Min(128 * (i + 1), data.Length);
            Compress(h, [.. data[(128 * i)..end], .. new byte[(128 * (i + 1)) - end]], (ulong)end, i == blocks - 1);
        }

        return [.. Enumerable.Range(0, size).Select(i => (byte)(h[i / 8] >> (8 * (i % 8))))];
    }

    private static void Compress(ulong[] h, byte[] block, ulong offset, bool final)
    {
        ulong[] m =
            [.. Enumerable.Range(0, 16).Select(i => BinaryPrimitives.ReadUInt64LittleEndian(block.AsSpan(8 * i)))];
        ulong[] v = [.. h, .. IV];
        v[12] ^= offset;
        v[14] ^= final ? ulong.MaxValue : 0;
        for (int round = 0; round < 12; round++)
        {
            int[] s = Sigma[round % 10];
            G(v, 0, 4, 8, 12, m[s[0]], m[s[1]]);
            G(v, 1, 5, 9, 13, m[s[2]], m[s[3]]);
            G(v, 2, 6, 10, 14, m[s[4]], m[s[5]]);
            G(v, 3, 7, 11, 15, m[s[6]], m[s[7]]);
            G(v, 0, 5, 10, 15, m[s[8]], m[s[9]]);
            G(v, 1, 6, 11, 12, m[s[10]], m[s[11]]);
            G(v, 2, 7, 8, 13, m[s[12]], m[s[13]]);
            G(v, 3, 4, 9, 14, m[s[14]], m[s[15]]);
        }

        for (int i = 0; i < 8; i++)
        {
            h[i] ^= v[i] ^ v[i + 8];
        }
    }

    private static void G(ulong[] v, int a, int b, int c, int d, ulong x, ulong y)
    {
        v[d] = ulong.RotateRight(v[d] ^ (v[a] += v[b] + x), 32);
        v[b] = ulong.RotateRight(v[b] ^ (v[c] += v[d]), 24);
        v[d] = ulong.RotateRight(v[d] ^ (v[a] += v[b] + y), 16);
        v[b] = ulong.RotateRight(v[b] ^ (v[c] += v[d]), 63);
    }
}
