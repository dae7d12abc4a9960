namespace ChaCha20BLAKE2;

/// <summary>The work of <see cref="EncryptedFile"/> on paths: <see cref="StreamOperations"/> between files.</summary>
internal static class PathOperations
{
    public static ValueTask<long> Encrypt(
        string sourcePath, string destinationPath, FileSecret secret, EncryptedFileOptions? options, IoMode io) =>
        From(sourcePath, io, source => Encrypt(source, destinationPath, secret, options, io));

    public static ValueTask<long> Encrypt(
        Stream source, string destinationPath, FileSecret secret, EncryptedFileOptions? options, IoMode io) =>
        To(destinationPath, source, options, ownerOnly: false, io,
            destination => StreamOperations.Encrypt(source, destination, secret, options, io));

    public static ValueTask<long> Decrypt(
        string sourcePath, string destinationPath, FileSecret secret, EncryptedFileOptions? options, IoMode io) =>
        From(sourcePath, io, source => Decrypt(source, destinationPath, secret, options, io));

    public static ValueTask<long> Decrypt(
        Stream source, string destinationPath, FileSecret secret, EncryptedFileOptions? options, IoMode io) =>
        To(destinationPath, source, options, ownerOnly: true, io,
            destination => StreamOperations.Decrypt(source, destination, secret, options, io));

    public static ValueTask<long> Verify(string path, FileSecret secret, EncryptedFileOptions? options, IoMode io) =>
        From(path, io, source => StreamOperations.Decrypt(source, Stream.Null, secret, options, io));

    public static async ValueTask<long> Rekey(
        string path, FileSecret secret, FileSecret newSecret, EncryptedFileOptions? options, IoMode io)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        FileType type = FileIdentity.Of(path).Type;
        if (type != FileType.Regular)
        {
            throw type == FileType.Missing
                ? new FileNotFoundException($"Could not find file '{path}'.", path)
                : new IOException($"'{path}' is not a regular file, so it cannot be rekeyed in place.");
        }

        // The source is closed before the rename, which Windows refuses over an open file.
        return await To(path, overwrite: true, ownerOnly: false, io, destination =>
            From(path, io, source => StreamOperations.Rekey(source, destination, secret, newSecret, options, io)))
            .ConfigureAwait(false);
    }

    private static async ValueTask<long> From(string sourcePath, IoMode io, Func<Stream, ValueTask<long>> work)
    {
        ArgumentException.ThrowIfNullOrEmpty(sourcePath);
        FileOptions hints = FileOptions.SequentialScan | (io.IsAsync ? FileOptions.Asynchronous : FileOptions.None);
        using FileStream source = await io
            .Block(() => new FileStream(sourcePath, FileMode.Open, FileAccess.Read, FileShare.Read, 0, hints))
            .ConfigureAwait(false);
        return await work(source).ConfigureAwait(false);
    }

    private static ValueTask<long> To(
        string destinationPath,
        Stream source,
        EncryptedFileOptions? options,
        bool ownerOnly,
        IoMode io,
        Func<Stream, ValueTask<long>> work)
    {
        StreamArguments.CheckSource(source);
        ArgumentException.ThrowIfNullOrEmpty(destinationPath);
        return FileIdentity.Of(destinationPath).CollidesWith(FileIdentity.Of(source))
            ? ValueTask.FromException<long>(new IOException($"The output '{destinationPath}' is the input."))
            : To(destinationPath, options?.Overwrite ?? false, ownerOnly, io, work);
    }

    private static async ValueTask<long> To(
        string path, bool overwrite, bool ownerOnly, IoMode io, Func<Stream, ValueTask<long>> work)
    {
        using OutputFile output =
            await io.Block(() => new OutputFile(path, overwrite, ownerOnly, io.Token)).ConfigureAwait(false);
        long length = await work(output.Stream).ConfigureAwait(false);
        return await io.Block(() =>
        {
            output.Commit();
            return length;
        }).ConfigureAwait(false);
    }
}
