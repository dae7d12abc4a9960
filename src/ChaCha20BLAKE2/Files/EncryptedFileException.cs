using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>An encrypted file was refused. <see cref="Error"/> says why.</summary>
public sealed class EncryptedFileException : CryptographicException
{
    internal EncryptedFileException(EncryptedFileError error, string message, long offset = 0)
        : base(message)
    {
        Error = error;
        Offset = offset;
    }

    /// <summary>The cause.</summary>
    public EncryptedFileError Error { get; }

    /// <summary>
    /// Where the damaged or missing chunk starts, in bytes from the start of the encrypted file. It is 0 for an error
    /// that concerns the header or the secret.
    /// </summary>
    public long Offset { get; }
}
