namespace ChaCha20BLAKE2;

public static partial class EncryptedFile
{
    /// <summary>Encrypts a file into a new one.</summary>
    /// <returns>The length of the plaintext.</returns>
    /// <exception cref="IOException">The destination exists or is the source, or I/O failed.</exception>
    public static long Encrypt(
        string sourcePath,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(PathOperations.Encrypt(
            sourcePath, destinationPath, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Encrypt(string, string, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<long> EncryptAsync(
        string sourcePath,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        PathOperations.Encrypt(sourcePath, destinationPath, secret, options, IoMode.Async(cancellationToken)).AsTask();

    /// <summary>Encrypts the rest of a stream, such as an upload, into a new file.</summary>
    /// <returns>The length of the plaintext.</returns>
    /// <exception cref="IOException">The destination exists or is the source, or I/O failed.</exception>
    public static long Encrypt(
        Stream source,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(PathOperations.Encrypt(source, destinationPath, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Encrypt(Stream, string, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<long> EncryptAsync(
        Stream source,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        PathOperations.Encrypt(source, destinationPath, secret, options, IoMode.Async(cancellationToken)).AsTask();

    /// <summary>Encrypts the rest of one stream into another.</summary>
    /// <returns>The length of the plaintext.</returns>
    public static long Encrypt(
        Stream source,
        Stream destination,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(StreamOperations.Encrypt(source, destination, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Encrypt(Stream, Stream, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<long> EncryptAsync(
        Stream source,
        Stream destination,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        StreamOperations.Encrypt(source, destination, secret, options, IoMode.Async(cancellationToken)).AsTask();
}
