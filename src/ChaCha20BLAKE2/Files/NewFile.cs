namespace ChaCha20BLAKE2;

/// <summary>An encrypted file on its way out: its header, its payload, and the armor around them.</summary>
internal sealed class NewFile : IDisposable
{
    private readonly Stream _destination;
    private readonly ArmorWriter? _armor;
    private byte[]? _unwrittenHeader;

    public NewFile(
        Stream destination,
        EncryptedFileFormat format,
        EncryptedFileOptions options,
        EncryptedFileHeader? replaced,
        byte[] header,
        Payload payload)
    {
        (_destination, _unwrittenHeader, Payload) = (destination, header, payload);
        _armor = options.Armor || replaced is { IsArmored: true } ? new ArmorWriter(destination, format) : null;
    }

    public Payload Payload { get; }

    /// <summary>Where the chunks go, after <see cref="Begin"/>.</summary>
    public Stream Chunks => _armor ?? _destination;

    /// <summary>The secret chooses, unless it is a passphrase, which serves both.</summary>
    /// <param name="secret">The secret of the new file.</param>
    /// <param name="options">The caller's wishes.</param>
    /// <param name="replaced">In a rekey, the old header. What the options leave open stays as it was there.</param>
    public static EncryptedFileFormat ChooseFormat(
        FileSecret secret, EncryptedFileOptions options, EncryptedFileHeader? replaced)
    {
        EncryptedFileFormat format = secret.OnlyFormat ?? options.Format ?? replaced?.Format ?? EncryptedFileFormat.Cb2;
        if (format == EncryptedFileFormat.Age && replaced?.Cb2 is null)
        {
            EncryptedFileOptions.RequireNoContext(options);
        }

        return format;
    }

    /// <summary>Draws a file key and wraps it. Nothing is written yet.</summary>
    public static async ValueTask<NewFile> Start(
        Stream destination, FileSecret secret, EncryptedFileOptions options, EncryptedFileHeader? replaced, IoMode io)
    {
        EncryptedFileFormat format = ChooseFormat(secret, options, replaced);
        Argon2Cost oldCost = replaced?.Cb2?.Cost ?? default;
        int oldWorkFactor = replaced?.ScryptWorkFactor ?? 0;
        (byte[] header, Payload payload) = format == EncryptedFileFormat.Age
            ? await AgeFileKey.StartFile(secret.AgeRecipients, options, oldWorkFactor, io).ConfigureAwait(false)
            : await Cb2FileKey.StartFile(secret.Cb2!, options, oldCost, io).ConfigureAwait(false);
        return new NewFile(destination, format, options, replaced, header, payload);
    }

    /// <summary>Writes the header, the first time that it is called.</summary>
    public ValueTask Begin(IoMode io) =>
        Interlocked.Exchange(ref _unwrittenHeader, null) is { } header ? io.Write(Chunks, header) : default;

    public ValueTask Flush(IoMode io) => io.Flush(_destination);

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
