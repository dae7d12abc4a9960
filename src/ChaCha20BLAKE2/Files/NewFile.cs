namespace ChaCha20BLAKE2;

/// <summary>An encrypted file on its way out: its header, its payload, and the armor around them.</summary>
internal sealed class NewFile(Stream destination, (byte[] Header, Payload Payload) file, ArmorLines? armor)
    : IDisposable
{
    private readonly ArmorWriter? _armor = armor is null ? null : new(destination, armor);
    private byte[]? _unwrittenHeader = file.Header;

    public Payload Payload { get; } = file.Payload;

    /// <summary>Where the chunks go, after <see cref="Begin"/>.</summary>
    public Stream Chunks => _armor ?? destination;

    /// <summary>Draws a file key and wraps it. Nothing is written yet.</summary>
    public static async ValueTask<NewFile> Start(
        Stream destination, FileSecret secret, EncryptedFileOptions options, FileStart? replaced, IoMode io)
    {
        IFileFormat format = Formats.ForWriting(secret, options, replaced?.Header);
        var file = await format.Start(secret.Keys, options, replaced?.Header, io).ConfigureAwait(false);
        return new NewFile(destination, file, ArmorFor(format, options, replaced));
    }

    /// <summary>A rekey keeps the armor that it finds.</summary>
    public static ArmorLines? ArmorFor(IFileFormat format, EncryptedFileOptions options, FileStart? replaced) =>
        options.Armor || replaced?.Armor is not null ? new(format) : null;

    /// <summary>Writes the header, the first time that it is called.</summary>
    public ValueTask Begin(IoMode io) =>
        Interlocked.Exchange(ref _unwrittenHeader, null) is { } header ? io.Write(Chunks, header) : default;

    public ValueTask Flush(IoMode io) => io.Flush(destination);

    /// <summary>Follows the last chunk.</summary>
    public async ValueTask End(IoMode io)
    {
        if (_armor is not null)
        {
            await _armor.End(io).ConfigureAwait(false);
        }

        await Flush(io).ConfigureAwait(false);
    }

    public void Dispose()
    {
        Payload.Dispose();
        _armor?.Dispose();
    }
}
