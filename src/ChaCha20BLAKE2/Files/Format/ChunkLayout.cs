using static ChaCha20BLAKE2.ChunkCipher;

namespace ChaCha20BLAKE2;

/// <summary>Where chunks stand in a file, and how a file has to end.</summary>
internal static class ChunkLayout
{
    /// <summary>Where a chunk starts in the encrypted file.</summary>
    public static long OffsetOf(long chunk) => checked(EncryptedFileHeader.Size + (chunk * CiphertextSize));

    /// <summary>The chunk that must be the last one in an encrypted file of this length.</summary>
    public static long LastChunk(long ciphertextLength) =>
        Math.Max(0, ciphertextLength - EncryptedFileHeader.Size) / CiphertextSize;

    /// <summary>The plaintext in these many bytes of chunks. A last chunk with no room for a tag holds none.</summary>
    public static long PlaintextIn(long chunkBytes) =>
        (chunkBytes / CiphertextSize * PlaintextSize) + Math.Max(0, (chunkBytes % CiphertextSize) - TagSize);

    /// <summary>
    /// Decrypts chunks up to the first bad one. They are whole, but if they end the file a short one must be last.
    /// </summary>
    /// <returns>The bytes of authentic plaintext, and the error that stands after them, if any.</returns>
    public static ChunkResult Decrypt(
        ChunkCipher cipher, Span<byte> plaintext, ReadOnlySpan<byte> ciphertext, long firstChunk, bool endsFile)
    {
        (int whole, int rest) = Math.DivRem(ciphertext.Length, CiphertextSize);
        bool hasLast = rest >= TagSize;
        int length = (int)PlaintextIn(ciphertext.Length);
        int authentic = cipher.Decrypt(plaintext[..length], hasLast ? ciphertext : ciphertext[..^rest], firstChunk);

        if (authentic < whole + (hasLast ? 1 : 0))
        {
            return new(authentic * PlaintextSize, Damaged(firstChunk + authentic, isLast: authentic == whole));
        }

        return new(length, endsFile && !hasLast ? NoLastChunk(firstChunk + whole) : null);
    }

    public static EncryptedFileException NoLastChunk(long chunk) =>
        Truncated($"its last chunk is missing at byte {OffsetOf(chunk)}", OffsetOf(chunk));

    public static EncryptedFileException Truncated(string sign, long offset) => new(
        EncryptedFileError.Truncated,
        $"The file is truncated: {sign}. It was cut short, or its writer never called Complete " +
        "(unlike CryptoStream, EncryptingStream does not end a file on Dispose).",
        offset);

    private static EncryptedFileException Damaged(long chunk, bool isLast) => new(
        EncryptedFileError.DamagedChunk,
        $"The chunk at byte {OffsetOf(chunk)} (plaintext offset {chunk * PlaintextSize}) is damaged" +
        (isLast ? ", or the file was truncated or added to there." : "."),
        OffsetOf(chunk));
}
