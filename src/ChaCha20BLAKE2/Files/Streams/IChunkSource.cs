namespace ChaCha20BLAKE2;

/// <summary>Where a <see cref="DecryptingStream"/> gets its chunks.</summary>
internal interface IChunkSource
{
    /// <summary>Loads the chunk that holds a position, and if they are at hand more, up to this many in all.</summary>
    /// <returns>False if the position is at or past the end of the file, and that end has been checked.</returns>
    /// <exception cref="EncryptedFileException">The chunk at this position is damaged or missing.</exception>
    ValueTask<bool> Load(PlaintextWindow window, long position, int chunks, IoMode io);
}
