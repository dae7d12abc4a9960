namespace ChaCha20BLAKE2;

/// <summary>Our own format. It takes one <see cref="RandomKeys"/> or one <see cref="Passphrase"/>.</summary>
internal sealed class Cb2Format : IFileFormat
{
    public static readonly Cb2Format Instance = new();

    public EncryptedFileFormat Id => EncryptedFileFormat.Cb2;

    public string ArmorLabel => "CB2";

    public bool HasContext => true;

    public bool Takes(FileSecretKind kind) => kind != FileSecretKind.PublicKey;

    public bool Recognizes(ReadOnlySpan<byte> start) =>
        start.StartsWith(Cb2Header.Magic) || Cb2Header.Magic.StartsWith(start);

    // The first byte may have been recoded in up to three, after a BOM. Letters and the Ctrl-Z come through.
    public bool RecognizesAsText(ReadOnlySpan<byte> start) => start.IndexOf("CB\u001A"u8) is >= 0 and <= 6;

    public ValueTask<IFileHeader> ReadHeader(ReadOnlyMemory<byte> start, Stream source, IoMode io) =>
        new(Cb2Header.Parse(start.Span));

    public async ValueTask<(byte[] Header, Payload Payload)> Start(
        IFileKey[] keys, EncryptedFileOptions options, IFileHeader? replaced, IoMode io)
    {
        using var key = Cb2FileKey.Random();
        return (await key.Wrap(keys[0], options, replaced, io).ConfigureAwait(false), key.OpenPayload());
    }
}

/// <summary>Keys of 32 bytes, one after another. The first wraps, and any unwraps.</summary>
internal sealed record RandomKeys(PinnedSecret Bytes) : IFileKey;
