namespace ChaCha20BLAKE2;

/// <summary>A post-quantum secret key, <c>AGE-SECRET-KEY-PQ-1...</c>.</summary>
internal sealed class XWingIdentity : IAgeIdentity
{
    public const string Prefix = "AGE-SECRET-KEY-PQ-";

    private readonly PinnedSecret _seed;

    public XWingIdentity(PinnedSecret seed)
    {
        // X-Wing's secret key is its seed, so libsodium's copy of it is not kept.
        using SecretLease input = seed.Lease();
        using var copy = new PinnedSecret(input.Bytes.Length, nameof(FileSecret));
        using SecretLease secretKey = copy.Lease();
        byte[] publicKey = new byte[XWingRecipient.KeySize];
        AgeSodium.Check(AgeSodium.XWingKeyPair(publicKey, secretKey.Bytes, input.Bytes));
        _seed = seed;
        Recipient = new XWingRecipient(publicKey);
    }

    public IAgeRecipient Recipient { get; }

    public ValueTask Decapsulate(WrappingKey key, Stanza stanza, IoMode io)
    {
        byte[] encapsulated = stanza.Decode(XWingRecipient.EncapsulatedSize);
        using var secret = new PinnedSecret(XWingRecipient.SharedSize, nameof(FileSecret));
        using SecretLease seed = _seed.Lease(), shared = secret.Lease();
        if (AgeSodium.XWingDecapsulate(shared.Bytes, encapsulated, seed.Bytes) != 0)
        {
            throw stanza.Malformed();
        }

        Hpke.Schedule(key, shared.Bytes);
        return default;
    }
}
