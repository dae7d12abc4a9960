namespace ChaCha20BLAKE2;

/// <summary>A classical secret key, <c>AGE-SECRET-KEY-1...</c>.</summary>
internal sealed class X25519Identity(PinnedSecret scalar) : IAgeIdentity
{
    public const string Prefix = "AGE-SECRET-KEY-";

    private readonly X25519Recipient _recipient = new(X25519Recipient.PublicKeyOf(scalar));

    public IAgeRecipient Recipient => _recipient;

    public ValueTask Decapsulate(WrappingKey key, Stanza stanza, IoMode io)
    {
        byte[] share = stanza.Decode(X25519Recipient.KeySize);
        if (!_recipient.TryDerive(key, scalar, share, share))
        {
            throw stanza.Malformed();
        }

        return default;
    }
}
