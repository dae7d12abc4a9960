namespace ChaCha20BLAKE2;

/// <summary>What protects an encrypted file.</summary>
public enum FileSecretKind
{
    /// <summary>A random key of 32 bytes.</summary>
    Key = 1,

    /// <summary>A passphrase, stretched by Argon2id.</summary>
    Passphrase = 2,
}
