using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>
/// Makes keyed digests, by which a sealed value can be found without opening any. It is thread-safe.
/// </summary>
/// <remarks>
/// Digests show which values are equal. This key is not rotated with a <see cref="KeyRing"/>: a digest that changed
/// would let a duplicate past a unique index.
/// </remarks>
public sealed class LookupKey : IDisposable
{
    /// <summary>The size of a digest in bytes.</summary>
    public const int DigestSize = 32;

    private const int KeySize = Construction.KeySize;

    private readonly Secret _key;

    private LookupKey(Secret key) => _key = key;

    /// <summary>Reads one key of 64 hex digits, with any spaces and # comments around it.</summary>
    /// <exception cref="FormatException">The text is not exactly one key.</exception>
    public static LookupKey Parse(string text)
    {
        ArgumentNullException.ThrowIfNull(text);
        Secret key = KeyText.Parse(text, "lookup key's text", nameof(LookupKey));
        using SecretLease lease = key.Lease();
        if (lease.Bytes.Length != KeySize)
        {
            key.Dispose();
            throw new FormatException(
                $"A lookup key is one key, which is never rotated, but the text has {lease.Bytes.Length / KeySize}.");
        }

        return new LookupKey(key);
    }

    /// <summary>Copies a key of 32 bytes, which you may then wipe.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The key has another size.</exception>
    public static LookupKey FromKey(ReadOnlySpan<byte> key)
    {
        Require.Size(key, KeySize);
        return new LookupKey(PinnedSecret.CopyOf(key, nameof(LookupKey)));
    }

    /// <summary>The digest of a value. Those of different purposes are unrelated.</summary>
    /// <exception cref="ArgumentException">The purpose is empty, or is not valid Unicode.</exception>
    public byte[] Digest(string purpose, ReadOnlySpan<byte> value)
    {
        byte[] encodedPurpose = Utf8Text.EncodePurpose(purpose), digest = new byte[DigestSize];
        using SecretLease lease = _key.Lease();
        Span<byte> subkey = stackalloc byte[KeySize];
        Mac.Compute(subkey, lease.Bytes, encodedPurpose, "cb2 lookup v1"u8);
        Mac.Compute(digest, subkey, value, []);
        CryptographicOperations.ZeroMemory(subkey);
        return digest;
    }

    /// <summary>The digest of a text as UTF-8. It is not normalised.</summary>
    /// <exception cref="ArgumentException">The purpose is empty, or a text is null or not valid Unicode.</exception>
    public byte[] Digest(string purpose, string value)
    {
        byte[] bytes = Utf8Text.Encode(value);
        try
        {
            return Digest(purpose, bytes);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(bytes);
        }
    }

    /// <summary>Wipes the key, as soon as the calls that are under way have ended.</summary>
    public void Dispose() => _key.Dispose();
}
