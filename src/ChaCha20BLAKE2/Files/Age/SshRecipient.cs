using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>An ssh-ed25519 public key. This is age's own habit, outside its specification.</summary>
/// <param name="wire">The key in SSH's wire form.</param>
/// <param name="point">The same as an X25519 key.</param>
internal sealed class SshRecipient(byte[] wire, byte[] point) : IAgeRecipient
{
    public const string StanzaType = "ssh-ed25519";

    private const int KeySize = X25519Recipient.KeySize;

    public string Type => StanzaType;

    public byte[] Point => point;

    /// <summary>The first argument of its stanzas, which shows whom a file is for.</summary>
    public string Tag { get; } = CanonicalBase64.EncodeUnpadded(SHA256.HashData(wire).AsSpan(0, 4));

    private static ReadOnlySpan<byte> Label => "age-encryption.org/v1/ssh-ed25519"u8;

    public ValueTask<string[]> Encapsulate(WrappingKey key, IoMode io)
    {
        using var ephemeral = PinnedSecret.Random(KeySize, nameof(FileSecret));
        byte[] share = X25519Recipient.PublicKeyOf(ephemeral);
        if (!TryDerive(key, ephemeral, point, share))
        {
            throw new CryptographicException("libsodium refused a point that it had made.");
        }

        return new([Tag, CanonicalBase64.EncodeUnpadded(share)]);
    }

    /// <summary>The same on both sides, each with its own scalar and the other's point.</summary>
    public bool TryDerive(WrappingKey key, PinnedSecret scalar, byte[] otherPoint, byte[] share)
    {
        // HKDF of no key, with the wire form as its salt. .NET's own first step refuses an empty key on OpenSSL 3.
        Span<byte> tweak = stackalloc byte[KeySize];
        HKDF.Expand(HashAlgorithmName.SHA256, HMACSHA256.HashData(wire, Array.Empty<byte>()), tweak, Label);

        using var secrets = new PinnedSecret(2 * KeySize, nameof(FileSecret));
        using SecretLease own = scalar.Lease(), both = secrets.Lease(), output = key.Lease();
        Span<byte> agreed = both.Bytes[..KeySize], shared = both.Bytes[KeySize..];
        if (AgeSodium.X25519(agreed, own.Bytes, otherPoint) != 0 || AgeSodium.X25519(shared, tweak, agreed) != 0)
        {
            return false;
        }

        HKDF.DeriveKey(HashAlgorithmName.SHA256, shared, output.Bytes, [.. share, .. point], Label);
        return true;
    }

    public override string ToString() => $"{StanzaType} {Convert.ToBase64String(wire)}";
}
