namespace ChaCha20BLAKE2;

/// <summary>
/// The key, the passphrase or the public keys of encrypted files. It keeps a copy of its own, which
/// <see cref="Dispose"/> wipes. One instance may serve any number of files and threads.
/// </summary>
public sealed class FileSecret : IDisposable
{
    /// <summary>The size of a key, in bytes.</summary>
    public const int KeySize = 32;

    private readonly IFileKey[] _keys;
    private readonly List<IDisposable> _held;
    private volatile bool _disposed;

    private FileSecret(FileSecretKind kind, IFileKey[] keys, List<IDisposable> held)
    {
        Kind = kind;
        _keys = keys;
        _held = held;
    }

    /// <summary>What kind of secret this is.</summary>
    public FileSecretKind Kind { get; }

    /// <summary>The public keys that it encrypts to, each once. A key or a passphrase has none.</summary>
    /// <remarks>A protected identity is opened for this, so its passphrase may be asked for.</remarks>
    public IReadOnlyList<string> Recipients =>
        field ??= [.. IoMode.Result(AgeKeys.RecipientsOf(_keys, IoMode.Sync(default))).Select(key => $"{key}")];

    internal IFileKey[] Keys
    {
        get
        {
            ObjectDisposedException.ThrowIf(_disposed, this);
            return _keys;
        }
    }

    /// <summary>Takes a key of 32 random bytes, as from <c>RandomNumberGenerator</c>.</summary>
    public static FileSecret FromKey(ReadOnlySpan<byte> key)
    {
        Require.Size(key, KeySize);
        return Of(PinnedSecret.CopyOf(key, nameof(FileSecret)));
    }

    /// <summary>Takes the keys of a ring: the first encrypts, and any opens. The ring may then be disposed.</summary>
    public static FileSecret FromKeyRing(KeyRing ring)
    {
        ArgumentNullException.ThrowIfNull(ring);
        return Of(ring.CopyKeys(nameof(FileSecret)));
    }

    /// <summary>
    /// Takes a passphrase, which is stretched anew for each file: by Argon2id, or in an age file by scrypt. A call
    /// throws <see cref="PlatformNotSupportedException"/> without libsodium, and for a .cb2 file also if the passphrase
    /// is not ASCII and the process runs in invariant globalization mode.
    /// </summary>
    /// <exception cref="ArgumentException">The passphrase is empty, or is not valid Unicode.</exception>
    public static FileSecret FromPassphrase(ReadOnlySpan<char> passphrase) => Of(new Passphrase(passphrase));

    /// <summary>
    /// Asks for a passphrase when it is first needed, so that a user is not asked about a file that takes a key, a
    /// file that is not encrypted, or an output that cannot be written.
    /// </summary>
    /// <param name="ask">Called on any thread, until it has once given a valid passphrase. It may throw.</param>
    public static FileSecret FromPrompt(Func<string> ask)
    {
        ArgumentNullException.ThrowIfNull(ask);
        return Of(new Passphrase(ask));
    }

    /// <summary>Takes age and SSH public keys. It only writes: any of their identities opens its files.</summary>
    /// <param name="recipients">
    /// Each is a key, <c>age1...</c>, <c>age1pq1...</c> or <c>ssh-ed25519 ...</c>, or the text of a file with one on
    /// each line, such as authorized_keys.
    /// </param>
    /// <exception cref="FormatException">One is no such key. The message says why, and does not repeat it.</exception>
    /// <exception cref="PlatformNotSupportedException">libsodium cannot load here.</exception>
    public static FileSecret FromRecipients(params string[] recipients)
    {
        ArgumentNullException.ThrowIfNull(recipients);
        return new FileSecret(FileSecretKind.PublicKey, AgeKeys.ParseRecipients(recipients), []);
    }

    /// <summary>Takes age and SSH secret keys. It opens a file to any of them, and encrypts to all.</summary>
    /// <param name="identities">
    /// Each is a key, <c>AGE-SECRET-KEY-...</c> or an OpenSSH private key for Ed25519, or the text of a file of them.
    /// </param>
    /// <exception cref="FormatException">One is no such key. The message says why, and does not repeat it.</exception>
    /// <exception cref="PlatformNotSupportedException">libsodium cannot load here.</exception>
    public static FileSecret FromIdentities(params string[] identities)
    {
        ArgumentNullException.ThrowIfNull(identities);
        List<IDisposable> held = [];
        try
        {
            return new FileSecret(FileSecretKind.PublicKey, AgeKeys.ParseIdentities(identities, held), held);
        }
        catch
        {
            held.ForEach(secret => secret.Dispose());
            throw;
        }
    }

    /// <summary>
    /// As <see cref="FromIdentities"/>, from the bytes of a file. That may be protected: an age file under a
    /// passphrase, in binary or in armor.
    /// </summary>
    /// <param name="file">The bytes, which are copied.</param>
    /// <param name="askPassphrase">
    /// Called as in <see cref="FromPrompt"/>, when a call first needs a protected file's keys. If its answer is wrong,
    /// the file stays shut.
    /// </param>
    /// <exception cref="FormatException">A key is malformed. The message says why, and does not repeat it.</exception>
    /// <exception cref="EncryptedFileException">
    /// The file is protected, and its header is damaged. Or, as <see cref="EncryptedFileError.WrongSecretKind"/>, there
    /// is no <paramref name="askPassphrase"/>, or it is not under a passphrase.
    /// </exception>
    public static FileSecret FromIdentityFile(byte[] file, Func<string>? askPassphrase = null)
    {
        ArgumentNullException.ThrowIfNull(file);
        if (!FileStart.IsEncrypted(file))
        {
            return FromIdentities(ProtectedIdentities.TextOf(file, file.Length));
        }

        var header = EncryptedFileHeader.Read(new MemoryStream(file));
        if (header.Format != EncryptedFileFormat.Age)
        {
            throw new FormatException("This is a .cb2 file. A protected identity must be in the age format.");
        }

        FileSecretKind kind = header.SecretKind;
        if (kind != FileSecretKind.Passphrase || askPassphrase is null)
        {
            throw new EncryptedFileException(
                EncryptedFileError.WrongSecretKind,
                $"The file of identities is encrypted with a {NameOf(kind)}, and cannot be opened here.");
        }

        var locked = new ProtectedIdentities([.. file], askPassphrase);
        return new FileSecret(FileSecretKind.PublicKey, [locked], [locked]);
    }

    /// <summary>Joins identities and recipients into one secret, which disposes them when it is disposed.</summary>
    /// <exception cref="ArgumentException">There is none, or one is a key or a passphrase.</exception>
    public static FileSecret Combine(params FileSecret[] secrets)
    {
        ArgumentNullException.ThrowIfNull(secrets);
        if (secrets.Length == 0 || secrets.Any(secret => secret?.Kind != FileSecretKind.PublicKey))
        {
            throw new ArgumentException("Give one or more secrets of identities or recipients.", nameof(secrets));
        }

        return new FileSecret(FileSecretKind.PublicKey, [.. secrets.SelectMany(secret => secret.Keys)], [.. secrets]);
    }

    /// <summary>
    /// Makes an age secret key, for <see cref="FromIdentities"/>. Its public key is then in <see cref="Recipients"/>.
    /// </summary>
    /// <param name="postQuantum">Whether it is for ML-KEM-768 with X25519, which needs age 1.3 or later.</param>
    public static string GenerateIdentity(bool postQuantum = false) => AgeKeys.GenerateIdentity(postQuantum);

    /// <summary>Wipes the secret. Streams that were opened with it go on working.</summary>
    public void Dispose()
    {
        _disposed = true;
        _held.ForEach(secret => secret.Dispose());
    }

    /// <summary>Throws unless this is the kind of secret that the header asks for.</summary>
    internal IFileKey[] KeysFor(IFileHeader header)
    {
        if (header.SecretKind != Kind)
        {
            throw new EncryptedFileException(
                EncryptedFileError.WrongSecretKind,
                $"The file was encrypted with a {NameOf(header.SecretKind)}, not a {NameOf(Kind)}.");
        }

        return Keys;
    }

    private static string NameOf(FileSecretKind kind) =>
        kind == FileSecretKind.PublicKey ? "public key" : kind.ToString().ToLowerInvariant();

    private static FileSecret Of(PinnedSecret keys) => new(FileSecretKind.Key, [new RandomKeys(keys)], [keys]);

    private static FileSecret Of(Passphrase passphrase) => new(FileSecretKind.Passphrase, [passphrase], [passphrase]);
}
