namespace ChaCha20BLAKE2;

/// <summary>The size of a tag. It is part of the algorithm: decryption needs the one that encryption used.</summary>
public enum TagLength
{
    /// <summary>32 bytes.</summary>
    BLAKE2b256 = 32,

    /// <summary>48 bytes.</summary>
    BLAKE2b384 = 48,

    /// <summary>64 bytes.</summary>
    BLAKE2b512 = 64,
}
