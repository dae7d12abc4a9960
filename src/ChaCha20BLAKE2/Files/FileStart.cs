namespace ChaCha20BLAKE2;

/// <summary>The header of an encrypted file, in the format that its first bytes show, and what follows it.</summary>
/// <param name="Header">The header.</param>
/// <param name="Chunks">The source, or the bytes inside its armor. It stands at the first chunk.</param>
internal readonly record struct FileStart(IFileHeader Header, Stream Chunks)
{
    /// <summary>No header that someone can open is shorter, in any format.</summary>
    private const int FirstBytes = 100;

    public ArmorReader? Armor => Chunks as ArmorReader;

    private static ReadOnlySpan<byte> ByteOrderMark => "\uFEFF"u8;

    /// <summary>Whether these bytes are meant as an encrypted file, and not as text that only mentions one.</summary>
    public static bool IsEncrypted(ReadOnlyMemory<byte> file)
    {
        ReadOnlySpan<byte> text = WithoutByteOrderMark(file.Span).TrimStart(ArmorLines.WhiteSpace);
        bool isArmor = text is [(byte)'-', ..]
            && ArmorLines.NamedIn(text[..Math.Min(text.Length, 32)], Formats.All) is not null;
        return isArmor || (!file.IsEmpty && Formats.Recognize(file) is not null);
    }

    /// <summary>Reads from the start of a file, and if so asked will go on past damage in its armor.</summary>
    public static async ValueTask<FileStart> Read(Stream source, IoMode io, bool skipBadLines = false)
    {
        StreamArguments.CheckSource(source);
        Memory<byte> start = await ReadFirstBytes(source, io).ConfigureAwait(false);
        if (Formats.Recognize(start) is { } format && !(start.IsEmpty && StoodAt(source, start.Length) > 0))
        {
            return new(await format.ReadHeader(start, source, io).ConfigureAwait(false), source);
        }

        if (!MayBeArmor(start.Span))
        {
            throw Refusal(start.Span, source);
        }

        var parser = new ArmorParser(Formats.All, skipBadLines);
        var armor = new ArmorReader(WithoutByteOrderMark(start.Span).ToArray(), source, parser);
        start = await ReadFirstBytes(armor, io).ConfigureAwait(false);
        if (start.Length < FirstBytes && parser.Error is { } error)
        {
            throw error;
        }

        format = parser.Lines!.Format;
        if (!start.IsEmpty && !format.Recognizes(start.Span))
        {
            throw new EncryptedFileException(
                EncryptedFileError.DamagedArmor, "The armor does not hold the kind of file that its first line names.");
        }

        return new(await format.ReadHeader(start, armor, io).ConfigureAwait(false), armor);
    }

    /// <summary>Opens the header into its payload. In a rekey, the context may be meant for the new file.</summary>
    public ValueTask<Payload> Unlock(
        FileSecret secret, EncryptedFileOptions options, IoMode io, bool contextIsForNewFile = false)
    {
        if (!contextIsForNewFile && !Formats.MayHaveContext(secret))
        {
            EncryptedFileOptions.RequireNoContext(options);
        }

        // Otherwise an age file under the same passphrase could stand in for a file with any context.
        IFileKey[] keys = secret.KeysFor(Header);
        if (!contextIsForNewFile && !Header.Format.HasContext && !options.Context.IsEmpty)
        {
            throw EncryptedFileException.HasNoContext();
        }

        return Header.Unlock(keys, options, io);
    }

    private static async ValueTask<Memory<byte>> ReadFirstBytes(Stream source, IoMode io)
    {
        byte[] bytes = new byte[FirstBytes];
        return bytes.AsMemory(0, await io.Fill(source, bytes).ConfigureAwait(false));
    }

    /// <summary>White space may keep the first line of armor out of sight.</summary>
    private static bool MayBeArmor(ReadOnlySpan<byte> start) =>
        ArmorLines.NamedIn(start, Formats.All) is not null
        || (start.Length == FirstBytes
            && WithoutByteOrderMark(start).TrimStart(ArmorLines.WhiteSpace) is [] or [(byte)'-', ..]);

    private static ReadOnlySpan<byte> WithoutByteOrderMark(ReadOnlySpan<byte> start) =>
        start.StartsWith(ByteOrderMark) ? start[ByteOrderMark.Length..] : start;

    private static long StoodAt(Stream source, int readSince) => source.CanSeek ? source.Position - readSince : 0;

    private static EncryptedFileException Refusal(ReadOnlySpan<byte> start, Stream source)
    {
        if (StoodAt(source, start.Length) is > 0 and long position)
        {
            return new EncryptedFileException(
                start.IsEmpty ? EncryptedFileError.Truncated : EncryptedFileError.NotEncryptedFile,
                $"The stream does not stand at its start but at byte {position}, where no encrypted file begins.");
        }

        // A text conversion changes the line ends, and may add UTF-16's zeros.
        byte[] kept = [.. start.ToArray().Where(b => b is not (0 or (byte)'\r' or (byte)'\n'))];
        if (ArmorLines.NamedIn(kept, Formats.All) is not null)
        {
            return new EncryptedFileException(
                EncryptedFileError.DamagedArmor,
                "The armor was saved as UTF-16, as by a PowerShell redirect. Save it as ASCII or UTF-8.");
        }

        return Formats.All.Any(format => format.RecognizesAsText(kept))
            ? EncryptedFileException.ConvertedAsText()
            : EncryptedFileException.NotEncryptedFile(mayHaveMoved: !source.CanSeek);
    }
}
