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

    public static ValueTask<SalvageReport> Salvage(
        string sourcePath, string destinationPath, FileSecret secret, EncryptedFileOptions? options, IoMode io) =>
        From(sourcePath, io, source => Salvage(source, destinationPath, secret, options, io));

    public static ValueTask<SalvageReport> Salvage(
        Stream source, string destinationPath, FileSecret secret, EncryptedFileOptions? options, IoMode io) =>
        To(destinationPath, source, options, ownerOnly: true, io,
            destination => StreamOperations.Salvage(source, destination, secret, options, io));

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

        // By its own name, since output to a descriptor such as /dev/fd/3 would go straight over the input.
        string real = UserPath.FollowLinks(path);
        using OutputFile output = await io.Block(
            () => new OutputFile(real, overwrite: true, ownerOnly: false, io.Token)).ConfigureAwait(false);

        // The source is closed before the rename, which Windows refuses over an open file.
        FileStamp before = default;
        long length = await From(real, io, source =>
        {
            before = source is FileStream file ? FileStamp.Of(file.SafeFileHandle) : default;
            return StreamOperations.Rekey(source, output.Stream, secret, newSecret, options, io);
        }).ConfigureAwait(false);
        await io.Block(() => output.Commit(before)).ConfigureAwait(false);
        return length;
    }

    private static async ValueTask<T> From<T>(string sourcePath, IoMode io, Func<Stream, ValueTask<T>> work)
    {
        ArgumentException.ThrowIfNullOrEmpty(sourcePath);
        using Stream source = await io.Block(() => ExistingFile.TryOpenPipe(sourcePath, FileAccess.Read, io.Token)
            ?? (Stream)ExistingFile.Open(sourcePath, FileAccess.Read, io.IsAsync)).ConfigureAwait(false);
        return await work(source).ConfigureAwait(false);
    }

    private static async ValueTask<T> To<T>(
        string destinationPath,
        Stream source,
        EncryptedFileOptions? options,
        bool ownerOnly,
        IoMode io,
        Func<Stream, ValueTask<T>> work)
    {
        StreamArguments.CheckSource(source);
        ArgumentException.ThrowIfNullOrEmpty(destinationPath);
        if (FileIdentity.Of(destinationPath).CollidesWith(FileIdentity.Of(source)))
        {
            throw new IOException($"The output '{destinationPath}' is the input.");
        }

        bool overwrite = options?.Overwrite ?? false;
        using OutputFile output =
            await io.Block(() => new OutputFile(destinationPath, overwrite, ownerOnly, io.Token)).ConfigureAwait(false);
        T result = await work(output.Stream).ConfigureAwait(false);
        await io.Block(() => output.Commit()).ConfigureAwait(false);
        return result;
    }
}
