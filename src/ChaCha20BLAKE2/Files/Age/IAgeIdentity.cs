namespace ChaCha20BLAKE2;

/// <summary>What opens the stanzas of one recipient.</summary>
internal interface IAgeIdentity : IFileKey
{
    IAgeRecipient Recipient { get; }

    bool MayOpen(Stanza stanza) => stanza.Type == Recipient.Type;

    /// <summary>Derives the wrapping key of such a stanza. Another's stanza gives a wrong key.</summary>
    /// <exception cref="EncryptedFileException">The stanza is malformed, or asks for too much.</exception>
    ValueTask Decapsulate(WrappingKey key, Stanza stanza, IoMode io);
}
