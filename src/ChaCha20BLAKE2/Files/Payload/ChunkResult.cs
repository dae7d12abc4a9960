namespace ChaCha20BLAKE2;

/// <summary>What came of a run of chunks.</summary>
/// <param name="Length">The bytes of authentic plaintext.</param>
/// <param name="HasLast">Whether they end with the file's last chunk.</param>
/// <param name="Error">
/// The fault that stands after them. It is carried, not thrown, so that the good chunks before it go out first, and so
/// that a reader that never gets that far never sees it.
/// </param>
internal readonly record struct ChunkResult(int Length, bool HasLast = false, EncryptedFileException? Error = null)
{
    public void ThrowIfFaulty()
    {
        if (Error is not null)
        {
            throw Error;
        }
    }
}
