namespace ChaCha20BLAKE2;

/// <summary>
/// What the start of a .cb2 or age file says about it. Reading it takes no secret, so none of it is authenticated.
/// </summary>
public sealed class EncryptedFileHeader
{
    /// <summary>The size of a .cb2 header of version 1, in bytes. <see cref="Length"/> holds for any header.</summary>
    public const int Size = Cb2Header.Size;

    private readonly IFileHeader _header;

    private EncryptedFileHeader(FileStart file)
    {
        _header = file.Header;
        IsArmored = file.Armor is not null;
    }

    /// <summary>The format.</summary>
    public EncryptedFileFormat Format => _header.Format.Id;

    /// <summary>The version of the format.</summary>
    public int Version { get; } = 1;

    /// <summary>Whether the file is text: base64 between a BEGIN and an END line.</summary>
    public bool IsArmored { get; }

    /// <summary>The bytes before the first chunk, as they are without armor. That includes age's nonce.</summary>
    public int Length => _header.Layout.Start;

    /// <summary>What kind of secret opens the file.</summary>
    public FileSecretKind SecretKind => _header.SecretKind;

    /// <summary>
    /// The type of each recipient of an age file: <c>X25519</c>, <c>mlkem768x25519</c>, <c>ssh-ed25519</c>,
    /// <c>scrypt</c>, or whatever printable ASCII another program wrote. A .cb2 file has none.
    /// </summary>
    public IReadOnlyList<string> RecipientTypes => _header.RecipientTypes;

    /// <summary>The Argon2id passes that the passphrase of a .cb2 file takes, or else 0.</summary>
    public int Argon2Passes => _header.Argon2.Passes;

    /// <summary>The Argon2id memory that the passphrase of a .cb2 file takes, or else 0.</summary>
    public int Argon2MemoryMiB => _header.Argon2.MemoryMiB;

    /// <summary>The scrypt work factor that the passphrase of an age file takes, or else 0.</summary>
    public int ScryptWorkFactor => _header.ScryptWorkFactor;

    /// <summary>Reads a header, and no more. From armor it reads ahead.</summary>
    /// <param name="source">A stream that stands at the start of an encrypted file.</param>
    /// <exception cref="EncryptedFileException">This is not a header that this release reads.</exception>
    public static EncryptedFileHeader Read(Stream source) =>
        new(IoMode.Result(FileStart.Read(source, IoMode.Sync(default))));

    /// <inheritdoc cref="Read(Stream)"/>
    public static async Task<EncryptedFileHeader> ReadAsync(
        Stream source, CancellationToken cancellationToken = default) =>
        new(await FileStart.Read(source, IoMode.Async(cancellationToken)).ConfigureAwait(false));

    /// <summary>The length of the plaintext in a file with this header and of this length.</summary>
    /// <returns>Null for armor, whose length depends on its line ends.</returns>
    /// <exception cref="ArgumentOutOfRangeException">The length is negative.</exception>
    /// <exception cref="EncryptedFileException">No whole file has this length: it is truncated.</exception>
    public long? GetPlaintextLength(long ciphertextLength) =>
        IsArmored ? null : _header.Layout.GetPlaintextLength(ciphertextLength);
}
