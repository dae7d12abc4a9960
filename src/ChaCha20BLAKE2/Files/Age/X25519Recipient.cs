using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>A classical public key, <c>age1...</c>.</summary>
internal sealed class X25519Recipient(byte[] publicKey) : IAgeRecipient
{
    public const string Prefix = "age";
    public const int KeySize = 32;
    public const int TextLength = 62;

    public string Type => "X25519";

    public ValueTask<string[]> Encapsulate(WrappingKey key, IoMode io)
    {
        using var ephemeral = PinnedSecret.Random(KeySize, nameof(FileSecret));
        byte[] share = PublicKeyOf(ephemeral);
        if (!TryDerive(key, ephemeral, publicKey, share))
        {
            throw new ArgumentException("A recipient is a point of low order, for which anyone could decrypt.");
        }

        return new([CanonicalBase64.EncodeUnpadded(share)]);
    }

    public static byte[] PublicKeyOf(PinnedSecret scalar)
    {
        using SecretLease lease = scalar.Lease();
        byte[] point = new byte[KeySize];
        AgeSodium.Check(AgeSodium.X25519OfBase(point, lease.Bytes));
        return point;
    }

    /// <summary>The same on both sides, each with its own scalar and the other's point.</summary>
    public bool TryDerive(WrappingKey key, PinnedSecret scalar, byte[] point, byte[] share)
    {
        using var secret = new PinnedSecret(KeySize, nameof(FileSecret));
        using SecretLease own = scalar.Lease(), shared = secret.Lease(), output = key.Lease();
        if (AgeSodium.X25519(shared.Bytes, own.Bytes, point) != 0)
        {
            return false;
        }

        HKDF.DeriveKey(
            HashAlgorithmName.SHA256,
            shared.Bytes,
            output.Bytes,
            [.. share, .. publicKey],
            "age-encryption.org/v1/X25519"u8);
        return true;
    }

    public override string ToString() => Bech32.Encode(Prefix, publicKey);
}
