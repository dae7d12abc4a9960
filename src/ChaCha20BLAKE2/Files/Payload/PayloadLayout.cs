namespace ChaCha20BLAKE2;

/// <summary>Where the chunks of an encrypted file stand, and how it has to end.</summary>
/// <param name="Start">The offset of the first chunk, which is the length of the header.</param>
/// <param name="ChunkSize">The plaintext in a full chunk.</param>
/// <param name="TagSize">What each chunk adds to its plaintext.</param>
/// <param name="LastMayBeFull">
/// Whether the last chunk may be full, and is empty only if it is the first. Otherwise it is short, and may be empty.
/// </param>
internal readonly record struct PayloadLayout(int Start, int ChunkSize, int TagSize, bool LastMayBeFull)
{
    /// <summary>
    /// The plaintext that is worked on at a time. With its ciphertext it fits the L2 cache of most current cores.
    /// </summary>
    public const int BlockSize = 256 * 1024;

    public int SealedChunkSize => ChunkSize + TagSize;

    public int ChunksPerBlock => BlockSize / ChunkSize;

    /// <summary>The bytes that must follow a full chunk to show that it is not the last.</summary>
    public int Lookahead => LastMayBeFull ? 1 : 0;

    /// <summary>Where a chunk starts in the encrypted file.</summary>
    public long OffsetOf(long chunk) => checked(Start + (chunk * SealedChunkSize));

    /// <summary>The chunk that must be the last one in an encrypted file of this length.</summary>
    public long LastChunk(long fileLength) => Math.Max(0, fileLength - Start - Lookahead) / SealedChunkSize;

    /// <summary>The full chunks in this much plaintext that cannot be the last.</summary>
    public long ChunksBeforeLast(long plaintextLength) => Math.Max(0, plaintextLength - Lookahead) / ChunkSize;

    /// <summary>The plaintext in these many bytes of chunks. A last chunk with no room for a tag holds none.</summary>
    public long PlaintextIn(long chunkBytes) =>
        (chunkBytes / SealedChunkSize * ChunkSize) + Math.Max(0, (chunkBytes % SealedChunkSize) - TagSize);

    /// <summary>Whether the format has a chunk of this number and size, tag included.</summary>
    public bool Allows(long chunk, long size) => size >= TagSize + (chunk > 0 ? Lookahead : 0);

    public long GetFileLength(long plaintextLength)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(plaintextLength);
        long overhead = Start + ((ChunksBeforeLast(plaintextLength) + 1) * TagSize);
        ArgumentOutOfRangeException.ThrowIfGreaterThan(plaintextLength, long.MaxValue - overhead);
        return plaintextLength + overhead;
    }

    /// <exception cref="EncryptedFileException">No whole file has this length.</exception>
    public long GetPlaintextLength(long ciphertextLength)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(ciphertextLength);
        if (ciphertextLength < Start)
        {
            throw EncryptedFileException.Truncated("it ends inside its header");
        }

        long last = LastChunk(ciphertextLength);
        if (!Allows(last, ciphertextLength - OffsetOf(last)))
        {
            throw NoLastChunk(last);
        }

        return PlaintextIn(ciphertextLength - Start);
    }

    public EncryptedFileException NoLastChunk(long chunk) =>
        At(chunk, EncryptedFileException.Truncated($"its last chunk is missing at byte {OffsetOf(chunk)}"));

    public EncryptedFileException Damaged(long chunk, bool isLast) => At(chunk, new(
        EncryptedFileError.DamagedChunk,
        $"The chunk at byte {OffsetOf(chunk)} (plaintext offset {chunk * ChunkSize}) is damaged" +
        (isLast ? ", or the file was truncated or added to there." : ".")));

    /// <summary>Bytes stand where this chunk would, although the full chunk before it was the last.</summary>
    public EncryptedFileException AddedTo(long chunk) => At(chunk, new(
        EncryptedFileError.DamagedChunk,
        $"The file was added to: its last chunk ends at byte {OffsetOf(chunk)}, and more follows."));

    /// <summary>What a file of this length has after all of its plaintext, or null if it has nothing.</summary>
    public EncryptedFileException? Excess(long plaintextLength, long fileLength)
    {
        long end = GetFileLength(plaintextLength);
        string added = fileLength == end + 1 ? "1 byte follows" : $"{fileLength - end} bytes follow";
        string message = $"The file was added to: its last chunk ends at byte {end}, and {added}.";
        return fileLength > end
            ? new(EncryptedFileError.DamagedChunk, message) { Offset = end, PlaintextOffset = plaintextLength }
            : null;
    }

    private EncryptedFileException At(long chunk, EncryptedFileException fault)
    {
        fault.Offset = OffsetOf(chunk);
        fault.PlaintextOffset = chunk * ChunkSize;
        return fault;
    }
}
