using Sodium;

namespace ChaChaFrames.Tests;

/// <summary>The format written out plainly and slowly, sharing no code with the library.</summary>
internal static class Reference
{
    public static ushort Crc(ReadOnlySpan<byte> bytes)
    {
        int crc = 0xFFFF;
        foreach (byte next in bytes)
        {
            crc ^= next << 8;
            for (int bit = 0; bit < 8; bit++)
            {
                crc = (crc & 0x8000) != 0 ? (crc << 1) ^ 0x1021 : crc << 1;
            }
        }

        return (ushort)crc;
    }

    public static byte[] Frame(byte command, params byte[] data)
    {
        byte[] body = [0xA5, 0x5A, .. Little((ulong)data.Length, 2), command, .. data, 0xC3, 0x3C];
        return [.. body, .. Little(Crc(body), 2)];
    }

    /// <summary>Seals any plaintext, well-formed or not, with libsodium.</summary>
    public static Frame Seal(byte[] key, uint number, bool toNode, ulong counter, byte command, byte[] plaintext)
    {
        byte[] nonce = [.. Little(counter | (toNode ? 1UL << 47 : 0), 6), 1, 2, 3, 4, 5, 6];
        byte[] associatedData = [.. Little((ulong)plaintext.Length + 32, 2), command, .. Little(number, 4)];
        byte[] ciphertext = SecretAeadChaCha20Poly1305IETF.Encrypt(plaintext, nonce, key, associatedData);
        return ChaChaFrames.Frame.Parse(Frame(command, [.. Little(number, 4), .. nonce, .. ciphertext]), 65535).Frame;
    }

    /// <summary>The offset and bytes of each frame, found by trying every position afresh.</summary>
    public static List<(long Offset, string Hex)> FindFrames(byte[] input, int maxDataLength)
    {
        List<(long, string)> frames = [];
        for (int at = 0; at + 9 <= input.Length; at++)
        {
            int n = input[at + 2] + (256 * input[at + 3]);
            if (input[at] == 0xA5 && n <= maxDataLength && at + n + 9 <= input.Length
                && input.AsSpan(at, n + 9).SequenceEqual(Frame(input[at + 4], input[(at + 5)..(at + 5 + n)])))
            {
                frames.Add((at, Convert.ToHexString(input, at, n + 9)));
                at += n + 8;
            }
        }

        return frames;
    }

    public static byte[] Little(ulong value, int length) =>
        [.. Enumerable.Range(0, length).Select(i => (byte)(value >> (8 * i)))];
}
