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
    public IReadOnlyList<string> Recipients => field ??= [.. AgeKeys.RecipientsOf(_keys).Select(key => $"{key}")];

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

    /// <summary>Takes age public keys. It only writes: any of their identities opens its files.</summary>
    /// <param name="recipients">
    /// Each is a key, <c>age1...</c> or <c>age1pq1...</c>, or the text of a file with one on each line.
    /// </param>
    /// <exception cref="FormatException">One is no such key. The message says why, and does not repeat it.</exception>
    /// <exception cref="PlatformNotSupportedException">libsodium cannot load here.</exception>
    public static FileSecret FromRecipients(params string[] recipients)
    {
        ArgumentNullException.ThrowIfNull(recipients);
        return new FileSecret(FileSecretKind.PublicKey, AgeKeys.ParseRecipients(recipients), []);
    }

    /// <summary>Takes age secret keys. It opens a file to any of them, and encrypts to all of them.</summary>
    /// <param name="identities">
    /// Each is a key, <c>AGE-SECRET-KEY-...</c>, or the text of a file with one on each line.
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
