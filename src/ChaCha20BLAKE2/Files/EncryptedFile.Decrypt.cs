namespace ChaCha20BLAKE2;

public static partial class EncryptedFile
{
    /// <summary>Decrypts a file into a new one, which only its owner can read.</summary>
    /// <returns>The bytes of plaintext written.</returns>
    /// <exception cref="EncryptedFileException">The file is refused, or the secret does not open it.</exception>
    /// <exception cref="IOException">The destination exists or is the source, or I/O failed.</exception>
    public static long Decrypt(
        string sourcePath,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(PathOperations.Decrypt(
            sourcePath, destinationPath, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Decrypt(string, string, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<long> DecryptAsync(
        string sourcePath,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        PathOperations.Decrypt(sourcePath, destinationPath, secret, options, IoMode.Async(cancellationToken)).AsTask();

    /// <summary>Decrypts the rest of a stream into a new file, which only its owner can read.</summary>
    /// <inheritdoc cref="Decrypt(string, string, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static long Decrypt(
        Stream source,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(PathOperations.Decrypt(source, destinationPath, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Decrypt(Stream, string, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<long> DecryptAsync(
        Stream source,
        string destinationPath,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        PathOperations.Decrypt(source, destinationPath, secret, options, IoMode.Async(cancellationToken)).AsTask();

    /// <summary>
    /// Decrypts the rest of one stream into another. Chunks are written as they are checked, so after a failure the
    /// destination holds the authentic plaintext before it: do not take that for the whole.
    /// </summary>
    /// <returns>The bytes of plaintext written.</returns>
    /// <exception cref="EncryptedFileException">The file is refused, or the secret does not open it.</exception>
    public static long Decrypt(
        Stream source,
        Stream destination,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(StreamOperations.Decrypt(source, destination, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Decrypt(Stream, Stream, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<long> DecryptAsync(
        Stream source,
        Stream destination,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        StreamOperations.Decrypt(source, destination, secret, options, IoMode.Async(cancellationToken)).AsTask();

    /// <summary>Checks every chunk of an encrypted file, and throws as <c>Decrypt</c> would.</summary>
    /// <returns>The bytes of plaintext checked.</returns>
    /// <exception cref="EncryptedFileException">The file is refused, or the secret does not open it.</exception>
    public static long Verify(
        string path,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(PathOperations.Verify(path, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Verify(string, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<long> VerifyAsync(
        string path,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        PathOperations.Verify(path, secret, options, IoMode.Async(cancellationToken)).AsTask();

    /// <summary>Checks every chunk in the rest of a stream, and throws as <c>Decrypt</c> would.</summary>
    /// <inheritdoc cref="Verify(string, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static long Verify(
        Stream source,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(StreamOperations.Decrypt(source, Stream.Null, secret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Verify(Stream, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<long> VerifyAsync(
        Stream source,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        StreamOperations.Decrypt(source, Stream.Null, secret, options, IoMode.Async(cancellationToken)).AsTask();
}
