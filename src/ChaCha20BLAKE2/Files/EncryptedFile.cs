namespace ChaCha20BLAKE2;

/// <summary>Encrypts and decrypts whole .cb2 and age files in one call, on all cores and in bounded memory.</summary>
/// <remarks>
/// <para>
/// A destination path is written beside its target, flushed to disk and renamed, so it appears whole or not at all.
/// A device or a named pipe is written to directly.
/// </para>
/// <para>
/// Streams are used from where they stand and left open, and the destination is flushed. They may be called from any
/// thread, with at most one read and one write under way, and never after the method has ended. The async methods make
/// no synchronous reads or writes on them. Only <see cref="EncryptOnRead"/> keeps its source after it returns.
/// </para>
/// </remarks>
public static partial class EncryptedFile
{
    /// <summary>The length of a .cb2 file, without armor, for a plaintext of this length.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The length is negative, or the result would not fit.</exception>
    public static long GetCiphertextLength(long plaintextLength) => Cb2Header.Layout.GetFileLength(plaintextLength);

    /// <summary>The length of the plaintext in a .cb2 file of this length. Nothing is authenticated.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The length is negative.</exception>
    /// <exception cref="EncryptedFileException">No whole file has this length: it is truncated.</exception>
    public static long GetPlaintextLength(long ciphertextLength) =>
        Cb2Header.Layout.GetPlaintextLength(ciphertextLength);
}
