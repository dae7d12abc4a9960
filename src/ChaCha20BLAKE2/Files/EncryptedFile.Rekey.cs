namespace ChaCha20BLAKE2;

public static partial class EncryptedFile
{
    /// <summary>Replaces a file with one under a new secret.</summary>
    /// <remarks>
    /// Within .cb2 the chunks are copied, and only the last is checked. That does not revoke: either secret can read
    /// and forge both copies. With <see cref="EncryptedFileOptions.Reencrypt"/>, and to or from age, all is decrypted
    /// and encrypted again.
    /// </remarks>
    /// <returns>The length of the plaintext.</returns>
    /// <exception cref="EncryptedFileException">The file is refused, or the secret does not open it.</exception>
    public static long Rekey(
        string path,
        FileSecret secret,
        FileSecret newSecret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(PathOperations.Rekey(path, secret, newSecret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Rekey(string, FileSecret, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<long> RekeyAsync(
        string path,
        FileSecret secret,
        FileSecret newSecret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        PathOperations.Rekey(path, secret, newSecret, options, IoMode.Async(cancellationToken)).AsTask();

    /// <summary>Copies an encrypted file under a new secret.</summary>
    /// <inheritdoc cref="Rekey(string, FileSecret, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static long Rekey(
        Stream source,
        Stream destination,
        FileSecret secret,
        FileSecret newSecret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        IoMode.Result(StreamOperations.Rekey(
            source, destination, secret, newSecret, options, IoMode.Sync(cancellationToken)));

    /// <inheritdoc cref="Rekey(Stream, Stream, FileSecret, FileSecret, EncryptedFileOptions?, CancellationToken)"/>
    public static Task<long> RekeyAsync(
        Stream source,
        Stream destination,
        FileSecret secret,
        FileSecret newSecret,
        EncryptedFileOptions? options = null,
        CancellationToken cancellationToken = default) =>
        StreamOperations.Rekey(
            source, destination, secret, newSecret, options, IoMode.Async(cancellationToken)).AsTask();
}
