namespace ChaCha20BLAKE2;

/// <summary>One key or passphrase of a secret. Each format knows the types that it takes.</summary>
internal interface IFileKey;

/// <summary>Keys for which a user may have to be asked, so they are opened only when they are needed.</summary>
internal interface ILockedKeys : IFileKey
{
    ValueTask<IFileKey[]> Open(IoMode io);
}
