using System.Buffers.Binary;

namespace ChaCha20BLAKE2;

/// <summary>The fields of a .cb2 header.</summary>
internal sealed class Cb2Header : IRewrappableHeader
{
    public const int Size = 100;
    public const int NonceSize = 24;

    private const byte Version = 1;
    private const int VersionAt = 7;
    private const int KindAt = 8;
    private const int PassesAt = 9;
    private const int MemoryAt = 10;
    private const int NonceAt = 12;
    private const int WrappedKeyAt = NonceAt + NonceSize;

    /// <summary>A new header, whose wrapped key is yet to be filled in.</summary>
    public Cb2Header(FileSecretKind kind, Argon2Cost cost, ReadOnlySpan<byte> nonce)
        : this(new byte[Size])
    {
        Magic.CopyTo(Bytes);
        Bytes[VersionAt] = Version;
        Bytes[KindAt] = (byte)kind;
        Bytes[PassesAt] = (byte)cost.Passes;
        BinaryPrimitives.WriteUInt16LittleEndian(Bytes.AsSpan(MemoryAt), (ushort)cost.MemoryMiB);
        nonce.CopyTo(Bytes.AsSpan(NonceAt, NonceSize));
    }

    private Cb2Header(byte[] bytes) => Bytes = bytes;

    public static PayloadLayout Layout => new(Size, Cb2Cipher.PlaintextSize, Cb2Cipher.TagSize, LastMayBeFull: false);

    public static ReadOnlySpan<byte> Magic => [0x89, (byte)'C', (byte)'B', (byte)'\r', (byte)'\n', 0x1A, (byte)'\n'];

    public IFileFormat Format => Cb2Format.Instance;

    PayloadLayout IFileHeader.Layout => Layout;

    (int, int) IFileHeader.Argon2 => (Cost.Passes, Cost.MemoryMiB);

    public byte[] Bytes { get; }

    public FileSecretKind SecretKind => (FileSecretKind)Bytes[KindAt];

    public Argon2Cost Cost => new(Bytes[PassesAt], BinaryPrimitives.ReadUInt16LittleEndian(Bytes.AsSpan(MemoryAt)));

    public ReadOnlySpan<byte> Nonce => Bytes.AsSpan(NonceAt, NonceSize);

    public ReadOnlySpan<byte> Salt => Nonce[..16];

    public ReadOnlySpan<byte> BeforeWrappedKey => Bytes.AsSpan(0, WrappedKeyAt);

    public Span<byte> WrappedKey => Bytes.AsSpan(WrappedKeyAt);

    /// <param name="start">The first <see cref="Size"/> bytes of a file with the magic, or all that it has.</param>
    public static Cb2Header Parse(ReadOnlySpan<byte> start)
    {
        // Before the length, because a later version may have a shorter header.
        if (start.Length > VersionAt && start[VersionAt] > Version)
        {
            throw new EncryptedFileException(
                EncryptedFileError.NewerVersion,
                $"The file has format version {start[VersionAt]}, which needs a newer release of this software.");
        }

        if (start.Length < Size)
        {
            throw EncryptedFileException.Truncated(start.IsEmpty ? "it is empty" : "it ends inside its header");
        }

        var header = new Cb2Header(start.ToArray());
        bool isAllowed = start[VersionAt] == Version && (header.SecretKind, header.Cost) is
            (FileSecretKind.Key, (0, 0)) or
            (FileSecretKind.Passphrase, { Passes: >= Argon2Cost.MinPasses, MemoryMiB: >= Argon2Cost.MinMemoryMiB });
        if (!isAllowed)
        {
            throw new EncryptedFileException(
                EncryptedFileError.DamagedHeader,
                "The header is damaged: the format does not allow its version, kind of secret or cost.");
        }

        return header;
    }

    public async ValueTask<Payload> Unlock(IFileKey[] keys, EncryptedFileOptions options, IoMode io)
    {
        using Cb2FileKey key = await Cb2FileKey.Unwrap(this, keys[0], options, io).ConfigureAwait(false);
        return key.OpenPayload();
    }

    public async ValueTask<(byte[] Header, Payload Payload)> Rewrap(
        IFileKey[] keys, IFileKey[] newKeys, EncryptedFileOptions options, IoMode io)
    {
        using Cb2FileKey key = await Cb2FileKey.Unwrap(this, keys[0], options, io).ConfigureAwait(false);
        return (await key.Wrap(newKeys[0], options, this, io).ConfigureAwait(false), key.OpenPayload());
    }
}
