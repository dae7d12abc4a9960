namespace ChaCha20BLAKE2;

public static partial class EncryptedFile
{
    /// <summary>
    /// Recovers what is left of a damaged file into a new one, which only its owner can read. Each authentic chunk is
    /// written at its own offset, with zeros for a damaged or unreadable one, up to the last authentic chunk. No
    /// unchecked byte is written. Up to 4,096 bytes that were added to the file cost nothing. <b>Look at the
    /// report:</b> damage does not throw.
    /// </summary>
    /// <exception cref="EncryptedFileException">The header is refused, or the secret does not open it.</exception>
    /// <exception cref="IOException">The destination exists or is the source, or I/O failed.</exception>
    public static SalvageReport Salvage(
        string sourcePath,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(PathOperations.Salvage(
            sourcePath, destinationPath, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Salvage(string, string, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<SalvageReport> SalvageAsync(
        string sourcePath,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        PathOperations.Salvage(sourcePath, destinationPath, secret, options, IoMode.Async(cancellationToken)).AsTask();

    /// <inheritdoc cref="Salvage(string, string, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static SalvageReport Salvage(
        Stream source,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(PathOperations.Salvage(
            source, destinationPath, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Salvage(Stream, string, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<SalvageReport> SalvageAsync(
        Stream source,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        PathOperations.Salvage(source, destinationPath, secret, options, IoMode.Async(cancellationToken)).AsTask();

    /// <summary>
    /// Recovers what is left of a damaged file into a stream, which need not seek. With <see cref="Stream.Null"/> it
    /// only lists the damage. <b>Look at the report:</b> damage does not throw.
    /// </summary>
    /// <exception cref="EncryptedFileException">The header is refused, or the secret does not open it.</exception>
    public static SalvageReport Salvage(
        Stream source,
        Stream destination,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(StreamOperations.Salvage(
            source, destination, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Salvage(Stream, Stream, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<SalvageReport> SalvageAsync(
        Stream source,
        Stream destination,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        StreamOperations.Salvage(source, destination, secret, options, IoMode.Async(cancellationToken)).AsTask();
}
