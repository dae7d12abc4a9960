using System.Buffers.Binary;
using System.Text;

namespace TestKit;

/// <summary>
/// A source of right answers that shares no code with the product. A subclass brings the primitives, and the
/// constructions on them are written here, as their specifications give them.
/// </summary>
public abstract class Oracle
{
    /// <summary>The plain, slow reference.</summary>
    public static Oracle Reference { get; } = new ReferenceOracle();

    public static Oracle Libsodium { get; } = new LibsodiumOracle();

    public static IReadOnlyList<Oracle> Both => [Reference, Libsodium];

    /// <summary>The original cipher for an 8-byte nonce, RFC 8439 for 12 bytes, and XChaCha20 for 24.</summary>
    public abstract byte[] ChaCha20(byte[] input, byte[] nonce, byte[] key, ulong counter = 0);

    public abstract byte[] HChaCha20(byte[] nonce, byte[] key);

    /// <summary>An empty key gives the plain hash.</summary>
    public abstract byte[] Blake2b(int size, byte[] message, byte[] key);

    public abstract byte[] Poly1305(byte[] message, byte[] key);

    /// <summary>RFC 8439 for a 12-byte nonce, and XChaCha20-Poly1305 for 24 bytes.</summary>
    public abstract byte[] ChaCha20Poly1305(byte[] plaintext, byte[] nonce, byte[] key, byte[] ad);

    /// <summary>FX for a 24-byte nonce, and FXX for 28 bytes.</summary>
    public byte[] FxChaCha20(byte[] input, byte[] nonce, byte[] key, ulong counter = 0) =>
        ChaCha20(input, nonce[^12..], FxSubkey(nonce, key), counter);

    public byte[] FxChaCha20Poly1305(byte[] plaintext, byte[] nonce, byte[] key, byte[] ad) =>
        ChaCha20Poly1305(plaintext, nonce[^12..], FxSubkey(nonce, key), ad);

    /// <summary>ChaCha20-BLAKE2b for an 8-byte nonce, XChaCha20-BLAKE2b for 24 bytes, and SIV for none.</summary>
    public byte[] ChaCha20Blake2b(byte[] message, byte[] nonce, byte[] key, byte[] ad, int tagSize = 32)
    {
        (string encryptionContext, string macContext) = nonce.Length switch
        {
            8 => ("ChaCha20-BLAKE2b 07/12/2021 20:40 ChaCha20.Encrypt()",
                "ChaCha20-BLAKE2b 07/12/2021 20:41 BLAKE2b.KeyedHash()"),
            24 => ("XChaCha20-BLAKE2b 07/12/2021 20:48 XChaCha20.Encrypt()",
                "XChaCha20-BLAKE2b 07/12/2021 20:49 BLAKE2b.KeyedHash()"),
            0 => ("XChaCha20-BLAKE2b-SIV 07/12/2021 20:51 XChaCha20.Encrypt()",
                "XChaCha20-BLAKE2b-SIV 07/12/2021 20:52 BLAKE2b.KeyedHash()"),
            _ => throw new ArgumentOutOfRangeException(nameof(nonce)),
        };
        byte[] encryptionKey = Mac(key, [], Encoding.ASCII.GetBytes(encryptionContext), 32);
        byte[] macKey = Mac(key, nonce, Encoding.ASCII.GetBytes(macContext), 64);
        if (nonce.Length == 0)
        {
            byte[] tag = Mac(macKey, ad, message, tagSize);
            return [.. ChaCha20(message, tag[..24], encryptionKey), .. tag];
        }

        byte[] ciphertext = ChaCha20(message, nonce, encryptionKey);
        return [.. ciphertext, .. Mac(macKey, ad, ciphertext, tagSize)];
    }

    /// <summary>A .cb2 file under a key, with the two values that a writer draws at random given.</summary>
    public byte[] Cb2File(byte[] plaintext, byte[] key, byte[] context, byte[] nonce, byte[] fileKey)
    {
        byte[] start = [0x89, 0x43, 0x42, 0x0D, 0x0A, 0x1A, 0x0A, 1, 1, 0, 0, 0, .. nonce];
        byte[] wrappingKey = Mac(key, start, [.. "cb2 v1 wrap"u8], 32);
        List<byte> file = [.. start, .. ChaCha20Blake2b(fileKey, nonce, wrappingKey, context)];
        for (int i = 0; i <= plaintext.Length / 16384; i++)
        {
            byte[] chunk = plaintext[(i * 16384)..Math.Min((i + 1) * 16384, plaintext.Length)];
            file.AddRange(ChaCha20Blake2b(chunk, LittleEndian(i, 8), fileKey, []));
        }

        return [.. file];
    }

    public static byte[] LittleEndian(long value, int size) =>
        [.. Enumerable.Range(0, size).Select(i => (byte)(value >> (8 * i)))];

    private byte[] Mac(byte[] key, byte[] a, byte[] b, int size) =>
        Blake2b(size, [.. a, .. b, .. LittleEndian(a.Length, 4), .. LittleEndian(b.Length, 4)], key);

    private byte[] FxSubkey(byte[] nonce, byte[] key) => nonce.Length == 24
        ? ChaCha20(new byte[32], nonce[..12], key)
        : ChaCha20(new byte[32], nonce[4..16], key, BinaryPrimitives.ReadUInt32LittleEndian(nonce));
}
