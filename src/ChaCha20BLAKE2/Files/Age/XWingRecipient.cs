namespace ChaCha20BLAKE2;

/// <summary>A post-quantum public key, <c>age1pq1...</c>: ML-KEM-768 and X25519 together, under HPKE.</summary>
internal sealed class XWingRecipient(byte[] publicKey) : IAgeRecipient
{
    public const string Prefix = "age1pq";
    public const int KeySize = 1216;
    public const int EncapsulatedSize = 1120;
    public const int SharedSize = 32;

    private const int RandomnessSize = 64;

    public string Type => "mlkem768x25519";

    public bool IsPostQuantum => true;

    public ValueTask<string[]> Encapsulate(WrappingKey key, IoMode io)
    {
        using var ephemeral = PinnedSecret.Random(RandomnessSize, nameof(FileSecret));
        using var secret = new PinnedSecret(SharedSize, nameof(FileSecret));
        using SecretLease randomness = ephemeral.Lease(), shared = secret.Lease();
        byte[] encapsulated = new byte[EncapsulatedSize];
        if (AgeSodium.XWingEncapsulate(encapsulated, shared.Bytes, publicKey, randomness.Bytes) != 0)
        {
            throw new ArgumentException("A post-quantum recipient is not a valid public key.");
        }

        Hpke.Schedule(key, shared.Bytes);
        return new([CanonicalBase64.EncodeUnpadded(encapsulated)]);
    }

    public override string ToString() => Bech32.Encode(Prefix, publicKey);
}
