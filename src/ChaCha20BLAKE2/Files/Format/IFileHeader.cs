namespace ChaCha20BLAKE2;

/// <summary>A header that was read, and is not authenticated yet.</summary>
internal interface IFileHeader
{
    IFileFormat Format { get; }

    PayloadLayout Layout { get; }

    FileSecretKind SecretKind { get; }

    IReadOnlyList<string> RecipientTypes => [];

    (int Passes, int MemoryMiB) Argon2 => default;

    int ScryptWorkFactor => 0;

    /// <summary>Opens it with the keys of a secret of its kind. The caller disposes the payload.</summary>
    ValueTask<Payload> Unlock(IFileKey[] keys, EncryptedFileOptions options, IoMode io);
}

/// <summary>A header whose format allows its file key to be wrapped again, so that the chunks can stay.</summary>
internal interface IRewrappableHeader : IFileHeader
{
    ValueTask<(byte[] Header, Payload Payload)> Rewrap(
        IFileKey[] keys, IFileKey[] newKeys, EncryptedFileOptions options, IoMode io);
}
