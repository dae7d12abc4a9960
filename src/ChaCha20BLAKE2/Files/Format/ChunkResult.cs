namespace ChaCha20BLAKE2;

/// <summary>
/// How many bytes came of a run of chunks. An error is carried, not thrown, so that the good chunks before it go out
/// first, and so that a reader that never gets that far never sees it.
/// </summary>
internal readonly record struct ChunkResult(int Length, EncryptedFileException? Error = null);
