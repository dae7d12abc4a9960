namespace ChaCha20BLAKE2;

/// <summary>An encrypted file that is made as a <see cref="CiphertextStream"/> asks for it.</summary>
internal interface ICiphertext : IDisposable
{
    /// <summary>Its exact length, if that of the plaintext is known.</summary>
    long? Length { get; }

    /// <summary>If not, each read must start where the bytes of the last one ended.</summary>
    bool CanSeek { get; }

    /// <returns>Some bytes from this position on, which last until the next call. At the end there are none.</returns>
    ValueTask<ReadOnlyMemory<byte>> Read(long position, IoMode io);
}
