namespace ChaCha20BLAKE2;

/// <summary>The work of <see cref="EncryptedFile"/>, from stream to stream.</summary>
internal static class StreamOperations
{
    public static async ValueTask<long> Encrypt(
        Stream source, Stream destination, FileSecret secret, EncryptedFileOptions? options, IoMode io)
    {
        CheckArguments(source, destination, secret);
        options = EncryptedFileOptions.WithoutRange(options);
        return await WriteFile(source, destination, secret, options, replaced: null, io).ConfigureAwait(false);
    }

    public static async ValueTask<long> Decrypt(
        Stream source, Stream destination, FileSecret secret, EncryptedFileOptions? options, IoMode io)
    {
        CheckArguments(source, destination, secret);
        options ??= EncryptedFileOptions.Default;
        FileStart file = await FileStart.Read(source, io).ConfigureAwait(false);
        using Payload payload = await file.Unlock(secret, options, io).ConfigureAwait(false);
        var pipeline = new DecryptingPipeline(file.Chunks, destination, payload, options);
        long length = await pipeline.Run(io).ConfigureAwait(false);
        await io.Flush(destination).ConfigureAwait(false);
        return length;
    }

    public static async ValueTask<SalvageReport> Salvage(
        Stream source, Stream destination, FileSecret secret, EncryptedFileOptions? options, IoMode io)
    {
        CheckArguments(source, destination, secret);
        options = EncryptedFileOptions.WithoutRange(options);
        FileStart file = await FileStart.Read(source, io, skipBadLines: true).ConfigureAwait(false);
        using Payload payload = await file.Unlock(secret, options, io).ConfigureAwait(false);
        var badSectors = new BadSectors();
        file.Armor?.BadSectors = badSectors;
        var pipeline = new SalvagingPipeline(file.Chunks, badSectors, destination, payload, options);
        SalvageReport report = await pipeline.Salvage(() => file.Armor?.Parser.Error, io).ConfigureAwait(false);
        await io.Flush(destination).ConfigureAwait(false);
        return report;
    }

    public static async ValueTask<long> Rekey(
        Stream source,
        Stream destination,
        FileSecret secret,
        FileSecret newSecret,
        EncryptedFileOptions? options,
        IoMode io)
    {
        CheckArguments(source, destination, secret);
        ArgumentNullException.ThrowIfNull(newSecret);
        options = EncryptedFileOptions.WithoutRange(options);
        FileStart old = await FileStart.Read(source, io).ConfigureAwait(false);
        IFileFormat format = Formats.ForWriting(newSecret, options, old.Header);
        if (old.Header is IRewrappableHeader header && format == header.Format && !options.Reencrypt)
        {
            var rewrapped =
                await header.Rewrap(secret.KeysFor(header), newSecret.Keys, options, io).ConfigureAwait(false);
            using var file = new NewFile(destination, rewrapped, NewFile.ArmorFor(format, options, old));
            return await Write(file, new CopyingPipeline(old.Chunks, file.Chunks, file.Payload, options), io)
                .ConfigureAwait(false);
        }

        // Where the old secret could have had a context, only a named format shows that the caller means to add one.
        bool mayAddContext = !Formats.MayHaveContext(secret) || (options.Format == format.Id && format.HasContext);
        using Payload payload = await old.Unlock(secret, options, io, mayAddContext).ConfigureAwait(false);
        using DecryptingStream plaintext = DecryptingStream.Forward(old.Chunks, payload);
        return await WriteFile(plaintext, destination, newSecret, options, old, io).ConfigureAwait(false);
    }

    private static void CheckArguments(Stream source, Stream destination, FileSecret secret)
    {
        StreamArguments.CheckPair(source, destination);
        ArgumentNullException.ThrowIfNull(secret);
    }

    private static async ValueTask<long> WriteFile(
        Stream plaintext,
        Stream destination,
        FileSecret secret,
        EncryptedFileOptions options,
        FileStart? replaced,
        IoMode io)
    {
        using NewFile file = await NewFile.Start(destination, secret, options, replaced, io).ConfigureAwait(false);
        return await Write(file, new EncryptingPipeline(plaintext, file.Chunks, file.Payload, options), io)
            .ConfigureAwait(false);
    }

    private static async ValueTask<long> Write<T>(NewFile file, ChunkPipeline<T> chunks, IoMode io)
    {
        await file.Begin(io).ConfigureAwait(false);
        long length = await chunks.Run(io).ConfigureAwait(false);
        await file.End(io).ConfigureAwait(false);
        return length;
    }
}
