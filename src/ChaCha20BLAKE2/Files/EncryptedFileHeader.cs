using System.Buffers.Binary;

namespace ChaCha20BLAKE2;

/// <summary>
/// What the start of a .cb2 file says about it. Reading it takes no secret, so none of it is authenticated.
/// </summary>
public sealed class EncryptedFileHeader
{
    /// <summary>The size of a header, in bytes.</summary>
    public const int Size = 100;

    internal const int NonceSize = 24;

    private const byte CurrentVersion = 1;
    private const int VersionAt = 7;
    private const int KindAt = 8;
    private const int PassesAt = 9;
    private const int MemoryAt = 10;
    private const int NonceAt = 12;
    private const int WrappedKeyAt = NonceAt + NonceSize;

    private EncryptedFileHeader(byte[] bytes) => Bytes = bytes;

    /// <summary>A new header, whose wrapped key is yet to be filled in.</summary>
    internal EncryptedFileHeader(FileSecretKind kind, Argon2Cost cost, ReadOnlySpan<byte> nonce)
        : this(new byte[Size])
    {
        Magic.CopyTo(Bytes);
        Bytes[VersionAt] = CurrentVersion;
        Bytes[KindAt] = (byte)kind;
        Bytes[PassesAt] = (byte)cost.Passes;
        BinaryPrimitives.WriteUInt16LittleEndian(Bytes.AsSpan(MemoryAt), (ushort)cost.MemoryMiB);
        nonce.CopyTo(Bytes.AsSpan(NonceAt, NonceSize));
    }

    /// <summary>The version of the format.</summary>
    public int Version => Bytes[VersionAt];

    /// <summary>Whether a key or a passphrase opens the file.</summary>
    public FileSecretKind SecretKind => (FileSecretKind)Bytes[KindAt];

    /// <summary>The Argon2id passes that its passphrase takes, or 0 with a key.</summary>
    public int Argon2Passes => Bytes[PassesAt];

    /// <summary>The Argon2id memory that its passphrase takes, or 0 with a key.</summary>
    public int Argon2MemoryMiB => BinaryPrimitives.ReadUInt16LittleEndian(Bytes.AsSpan(MemoryAt));

    internal byte[] Bytes { get; }

    internal Argon2Cost Cost => new(Argon2Passes, Argon2MemoryMiB);

    internal ReadOnlySpan<byte> Nonce => Bytes.AsSpan(NonceAt, NonceSize);

    internal ReadOnlySpan<byte> Salt => Nonce[..16];

    internal ReadOnlySpan<byte> BeforeWrappedKey => Bytes.AsSpan(0, WrappedKeyAt);

    internal Span<byte> WrappedKey => Bytes.AsSpan(WrappedKeyAt);

    private static ReadOnlySpan<byte> Magic => [0x89, (byte)'C', (byte)'B', (byte)'\r', (byte)'\n', 0x1A, (byte)'\n'];

    /// <summary>Reads the 100 bytes of a header, and no more.</summary>
    /// <param name="source">A stream that stands at the start of an encrypted file.</param>
    /// <exception cref="EncryptedFileException">This is not a header that this release reads.</exception>
    public static EncryptedFileHeader Read(Stream source) => IoMode.Result(Read(source, IoMode.Sync(default)));

    /// <inheritdoc cref="Read(Stream)"/>
    public static Task<EncryptedFileHeader> ReadAsync(Stream source, CancellationToken cancellationToken = default) =>
        Read(source, IoMode.Async(cancellationToken)).AsTask();

    internal static async ValueTask<EncryptedFileHeader> Read(Stream source, IoMode io)
    {
        StreamArguments.CheckSource(source);
        byte[] bytes = new byte[Size];
        int length = await io.Fill(source, bytes).ConfigureAwait(false);
        CheckStart(bytes.AsSpan(0, length));
        var header = new EncryptedFileHeader(bytes);
        return header is { Version: CurrentVersion } and (
            { SecretKind: FileSecretKind.Key, Argon2Passes: 0, Argon2MemoryMiB: 0 } or
            {
                SecretKind: FileSecretKind.Passphrase,
                Argon2Passes: >= Argon2Cost.MinPasses,
                Argon2MemoryMiB: >= Argon2Cost.MinMemoryMiB,
            })
            ? header
            : throw new EncryptedFileException(
                EncryptedFileError.DamagedHeader,
                "The header is damaged: the format does not allow its version, kind of secret or cost.");
    }

    private static void CheckStart(ReadOnlySpan<byte> start)
    {
        if (start.CommonPrefixLength(Magic) < Math.Min(start.Length, Magic.Length))
        {
            throw WasConvertedAsText(start)
                ? new EncryptedFileException(
                    EncryptedFileError.DamagedHeader,
                    "The file was converted as text, as by a text-mode transfer or a PowerShell redirect. " +
                    "Copy the original again, as binary.")
                : new EncryptedFileException(EncryptedFileError.NotEncryptedFile, "This is not a .cb2 encrypted file.");
        }

        // Before the length, because a later version may have a shorter header.
        if (start.Length > VersionAt && start[VersionAt] > CurrentVersion)
        {
            throw new EncryptedFileException(
                EncryptedFileError.NewerVersion,
                $"The file has format version {start[VersionAt]}, which needs a newer release of this software.");
        }

        if (start.Length < Size)
        {
            throw ChunkLayout.Truncated(start.IsEmpty ? "it is empty" : "it ends inside its header", offset: 0);
        }
    }

    /// <summary>
    /// A text conversion changes the line ends, recodes the first byte in up to three, and may add a BOM and UTF-16's
    /// zeros. The two letters and the Ctrl-Z come through all of that.
    /// </summary>
    private static bool WasConvertedAsText(ReadOnlySpan<byte> start) =>
        start.ToArray().Where(b => b is not (0 or (byte)'\r' or (byte)'\n')).Take(9).ToArray()
            .AsSpan().IndexOf("CB\u001A"u8) >= 0;
}
