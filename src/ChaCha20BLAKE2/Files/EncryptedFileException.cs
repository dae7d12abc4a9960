using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>An encrypted file was refused. <see cref="Error"/> says why.</summary>
public sealed class EncryptedFileException : CryptographicException
{
    internal EncryptedFileException(EncryptedFileError error, string message)
        : base(message) => Error = error;

    /// <summary>The cause.</summary>
    public EncryptedFileError Error { get; }

    /// <summary>
    /// Where the damaged or missing chunk starts, in bytes from the start of the encrypted file, counted without any
    /// armor. It is 0 for an error that concerns the header, the armor or the secret.
    /// </summary>
    public long Offset { get; internal set; }

    /// <summary>
    /// Where that chunk starts in the plaintext, as <see cref="EncryptedFileOptions.Offset"/> counts, or else 0.
    /// </summary>
    public long PlaintextOffset { get; internal set; }

    /// <summary>The property of <see cref="EncryptedFileOptions"/> that alone stands in the way, or null.</summary>
    /// <remarks>Where a call refuses its options with an <see cref="ArgumentException"/>, see its inner one.</remarks>
    public string? OptionName { get; internal init; }

    internal static EncryptedFileException Truncated(string sign) => new(
        EncryptedFileError.Truncated,
        $"The file is truncated: {sign}. It was cut short, or its writer never called Complete " +
        "(unlike CryptoStream, EncryptingStream does not end a file on Dispose).");

    internal static EncryptedFileException HasNoContext() =>
        new(EncryptedFileError.WrongSecretOrContext, "A context was given, and an age file has none.")
        {
            OptionName = nameof(EncryptedFileOptions.Context),
        };

    internal static EncryptedFileException NotEncryptedFile(bool mayHaveMoved = false) => new(
        EncryptedFileError.NotEncryptedFile,
        "This is not a .cb2 or age encrypted file" +
        (mayHaveMoved ? ", or the stream does not stand at its start." : "."));

    internal static EncryptedFileException ConvertedAsText() => new(
        EncryptedFileError.DamagedHeader,
        "The file was converted as text, as by a text-mode transfer or a PowerShell redirect. " +
        "Copy the original again, as binary.");
}
