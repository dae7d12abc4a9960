namespace ChaCha20BLAKE2;

/// <summary>The work of <see cref="EncryptedFile"/>, from stream to stream.</summary>
internal static class StreamOperations
{
    public static async ValueTask<long> Encrypt(
        Stream source, Stream destination, FileSecret secret, EncryptedFileOptions? options, IoMode io)
    {
        StreamArguments.CheckPair(source, destination);
        ArgumentNullException.ThrowIfNull(secret);
        options = EncryptedFileOptions.WithoutRange(options);
        using var fileKey = FileKey.Generate();
        EncryptedFileHeader header =
            await Derive(secret, () => fileKey.Wrap(secret, options), io).ConfigureAwait(false);
        return await Encrypt(source, destination, header, fileKey, options, io).ConfigureAwait(false);
    }

    public static async ValueTask<long> Encrypt(
        Stream source,
        Stream destination,
        EncryptedFileHeader header,
        FileKey fileKey,
        EncryptedFileOptions options,
        IoMode io)
    {
        using ChunkCipher cipher = fileKey.CreateCipher();
        await io.Write(destination, header.Bytes).ConfigureAwait(false);
        return await new EncryptingPipeline(source, destination, cipher, options).Run(io).ConfigureAwait(false);
    }

    public static async ValueTask<long> Decrypt(
        Stream source, Stream destination, FileSecret secret, EncryptedFileOptions? options, IoMode io)
    {
        StreamArguments.CheckPair(source, destination);
        ArgumentNullException.ThrowIfNull(secret);
        options ??= EncryptedFileOptions.Default;
        using ChunkCipher cipher = await Unlock(source, secret, options, io).ConfigureAwait(false);
        return await new DecryptingPipeline(source, destination, cipher, options).Run(io).ConfigureAwait(false);
    }

    public static async ValueTask<long> Rekey(
        Stream source,
        Stream destination,
        FileSecret secret,
        FileSecret newSecret,
        EncryptedFileOptions? options,
        IoMode io)
    {
        StreamArguments.CheckPair(source, destination);
        ArgumentNullException.ThrowIfNull(secret);
        ArgumentNullException.ThrowIfNull(newSecret);
        options = EncryptedFileOptions.WithoutRange(options);
        EncryptedFileHeader old = await EncryptedFileHeader.Read(source, io).ConfigureAwait(false);
        using (FileKey key = await Derive(secret, () => FileKey.Unwrap(old, secret, options), io).ConfigureAwait(false))
        {
            EncryptedFileHeader header =
                await Derive(newSecret, () => key.Wrap(newSecret, options, old), io).ConfigureAwait(false);
            await io.Write(destination, header.Bytes).ConfigureAwait(false);
        }

        return await new CopyingPipeline(source, destination, options).Run(io).ConfigureAwait(false);
    }

    /// <summary>Reads a header, and gives the cipher for the chunks after it.</summary>
    public static async ValueTask<ChunkCipher> Unlock(
        Stream source, FileSecret secret, EncryptedFileOptions options, IoMode io)
    {
        EncryptedFileHeader header = await EncryptedFileHeader.Read(source, io).ConfigureAwait(false);
        using FileKey key =
            await Derive(secret, () => FileKey.Unwrap(header, secret, options), io).ConfigureAwait(false);
        return key.CreateCipher();
    }

    /// <summary>A key takes microseconds. A passphrase takes long enough to freeze a user interface.</summary>
    private static ValueTask<T> Derive<T>(FileSecret secret, Func<T> derive, IoMode io) =>
        secret.Kind == FileSecretKind.Key ? new(derive()) : io.Block(derive);
}
