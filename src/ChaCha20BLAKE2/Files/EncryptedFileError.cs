namespace ChaCha20BLAKE2;

/// <summary>Why an encrypted file was refused. Later releases may add values.</summary>
public enum EncryptedFileError
{
    /// <summary>The data does not start as a .cb2 file does.</summary>
    NotEncryptedFile = 1,

    /// <summary>The file has a later version of the format than this release reads.</summary>
    NewerVersion = 2,

    /// <summary>The header has values that the format does not allow, or went through a text conversion.</summary>
    DamagedHeader = 3,

    /// <summary>The file needs a key and was given a passphrase, or the other way round.</summary>
    WrongSecretKind = 4,

    /// <summary>The header asks for more Argon2id passes or memory than the options allow.</summary>
    CostOverLimit = 5,

    /// <summary>The secret or the context is wrong. A change to the header's other bytes looks the same.</summary>
    WrongSecretOrContext = 6,

    /// <summary>
    /// A chunk failed its check. A file that was cut inside a chunk, or added to, looks like one whose last chunk
    /// was changed.
    /// </summary>
    DamagedChunk = 7,

    /// <summary>The file ends inside its header, or has no last chunk.</summary>
    Truncated = 8,
}
