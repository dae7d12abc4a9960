using System.Buffers.Binary;
using System.Buffers.Text;
using System.Globalization;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>A key ring's box: a version, the id of its key, a nonce, the ciphertext and the tag.</summary>
internal static class Box
{
    public const int NonceAt = 1 + sizeof(uint);
    public const int CiphertextAt = NonceAt + ManagedChaCha.XChaCha20.NonceSize;
    public const int Overhead = CiphertextAt + (int)TagLength.BLAKE2b256;

    private const byte Version = 1;

    public static uint IdOfKey(ReadOnlySpan<byte> key)
    {
        Span<byte> mac = stackalloc byte[32];
        Mac.Compute(mac, key, [], "cb2 ring v1 id"u8);
        return BinaryPrimitives.ReadUInt32BigEndian(mac);
    }

    public static string Show(uint id) => id.ToString("x8", CultureInfo.InvariantCulture);

    public static void WriteId(Span<byte> box, uint id)
    {
        box[0] = Version;
        BinaryPrimitives.WriteUInt32BigEndian(box[1..], id);
    }

    public static bool IsWellFormed(ReadOnlySpan<byte> box) => box.Length >= Overhead && box[0] == Version;

    /// <summary>Null if no box starts with these bytes.</summary>
    public static uint? IdAtStart(ReadOnlySpan<byte> start) =>
        start.Length >= NonceAt && start[0] == Version ? BinaryPrimitives.ReadUInt32BigEndian(start[1..]) : null;

    /// <exception cref="CryptographicException">This is no box.</exception>
    public static uint ReadId(ReadOnlySpan<byte> box)
    {
        if (!IsWellFormed(box))
        {
            throw new CryptographicException(
                $"This is not a key ring's box, which starts with the byte 01 and has at least {Overhead} bytes. "
                + "The data was never sealed, or was changed or cut short.");
        }

        return BinaryPrimitives.ReadUInt32BigEndian(box[1..]);
    }

    public static string ToToken(byte[] box) => Base64Url.EncodeToString(box);

    /// <exception cref="CryptographicException">This is no token.</exception>
    public static byte[] FromToken(string token)
    {
        if (FromTokenOrNull(token) is not { } box)
        {
            throw new CryptographicException(
                "This is not a key ring's token, which is base64url with no padding, spaces or line breaks.");
        }

        return box;
    }

    public static byte[]? FromTokenOrNull(string token)
    {
        ArgumentNullException.ThrowIfNull(token);

        // The decoder skips spaces and padding. With one spelling for each box, a list of spent tokens holds.
        byte[]? box = Base64Url.IsValid(token.AsSpan()) ? Base64Url.DecodeFromChars(token.AsSpan()) : null;
        return box is not null && ToToken(box) == token ? box : null;
    }
}
