namespace ChaCha20BLAKE2;

/// <summary>What <c>EncryptedFile.Salvage</c> recovered, and what it could not.</summary>
public sealed class SalvageReport
{
    internal SalvageReport(IReadOnlyList<PlaintextRange> lostRanges) => LostRanges = lostRanges;

    /// <summary>The bytes written, which end with the last authentic chunk.</summary>
    public long Length { get; internal init; }

    /// <summary>The parts of the output that are zeros in place of damaged chunks, in order.</summary>
    public IReadOnlyList<PlaintextRange> LostRanges { get; }

    /// <summary>Whether the last chunk is damaged or missing. Then all from <see cref="Length"/> on is lost.</summary>
    public bool EndIsMissing { get; internal init; }

    /// <summary>Whether the output is the whole plaintext.</summary>
    public bool IsComplete => LostRanges.Count == 0 && !EndIsMissing;

    /// <summary>
    /// The first fault, or null for a file that <c>Decrypt</c> accepts. A file that was only added to may have one
    /// and still be complete.
    /// </summary>
    public EncryptedFileException? Error { get; internal init; }

    /// <summary>
    /// The first error of the source that was passed over, or null. With one, the loss may be that of a link or a disk
    /// and not of the file, so another try may give more.
    /// </summary>
    public IOException? ReadError { get; internal init; }
}
