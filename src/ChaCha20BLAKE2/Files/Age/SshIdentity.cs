namespace ChaCha20BLAKE2;

/// <summary>An ssh-ed25519 private key, as an X25519 scalar.</summary>
internal sealed class SshIdentity(PinnedSecret scalar, SshRecipient recipient) : IAgeIdentity
{
    public IAgeRecipient Recipient => recipient;

    public bool MayOpen(Stanza stanza) =>
        stanza.Type == recipient.Type && (stanza.Arguments.Length != 2 || stanza.Arguments[0] == recipient.Tag);

    public ValueTask Decapsulate(WrappingKey key, Stanza stanza, IoMode io)
    {
        byte[] share = stanza.Decode(X25519Recipient.KeySize, at: 1, arguments: 2);
        if (!recipient.TryDerive(key, scalar, share, share))
        {
            throw stanza.Malformed();
        }

        return default;
    }
}
