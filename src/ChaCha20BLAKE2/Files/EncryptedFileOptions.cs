using System.Numerics;

namespace ChaCha20BLAKE2;

/// <summary>Settings for <see cref="EncryptedFile"/> and the two streams. One instance may serve many calls.</summary>
public sealed class EncryptedFileOptions
{
    internal static readonly EncryptedFileOptions Default = new();

    /// <summary>
    /// Bytes that tie the file to its purpose, such as a record's ID as UTF-8. They are not stored, and the file opens
    /// only with the same ones. An age file has none, so with one a context is an error.
    /// </summary>
    public ReadOnlyMemory<byte> Context { get; init; }

    /// <summary>
    /// The format to write under a passphrase: by default .cb2, or in a rekey the old one. A key always gives .cb2, and
    /// public keys age. Reading finds the format by itself.
    /// </summary>
    public EncryptedFileFormat? Format
    {
        get;
        init => field = (EncryptedFileFormat?)InRange((int?)value, 1, Formats.All.Length, nameof(Format));
    }

    /// <summary>
    /// Whether to write the file as text, which is 35% longer and cannot seek. A rekey keeps the armor that it finds.
    /// </summary>
    public bool Armor { get; init; }

    /// <summary>
    /// Whether a rekey of a .cb2 file encrypts all of it again under a new file key, which alone shuts out whoever had
    /// the old secret. A rekey to or from age always does.
    /// </summary>
    public bool Reencrypt { get; init; }

    /// <summary>Whether an existing file at a destination path may be replaced. By default it may not.</summary>
    public bool Overwrite { get; init; }

    /// <summary>
    /// The most threads that one <see cref="EncryptedFile"/> call works on. By default it is one for each core and
    /// at least 2. No call uses more than 64. With 1, a synchronous call stays on the calling thread.
    /// </summary>
    public int? MaxDegreeOfParallelism
    {
        get;
        init => field = InRange(value, 1, int.MaxValue, nameof(MaxDegreeOfParallelism));
    }

    /// <summary>
    /// Told how many bytes of plaintext an <see cref="EncryptedFile"/> call has finished. Reports come in order and
    /// one at a time, on any thread, at least every 256 KiB.
    /// </summary>
    public IProgress<long>? Progress { get; init; }

    /// <summary>
    /// Where in the plaintext <c>Decrypt</c> and <c>Verify</c> start. Only the chunks that the range touches are
    /// checked. Other calls refuse a range.
    /// </summary>
    public long Offset
    {
        get;
        init => field = InRange(value, 0, long.MaxValue, nameof(Offset));
    }

    /// <summary>
    /// The most bytes that <c>Decrypt</c> and <c>Verify</c> take; by default they go on to the end. For
    /// <c>EncryptOnRead</c> it declares the exact length of the plaintext, in place of the source's own.
    /// </summary>
    public long? Length
    {
        get;
        init => field = InRange(value, 0, long.MaxValue, nameof(Length));
    }

    /// <summary>Argon2id passes for a new passphrase, from 3. By default 3, or in a rekey the old number.</summary>
    public int? Argon2Passes
    {
        get;
        init => field = InRange(value, Argon2Cost.MinPasses, Argon2Cost.MaxPasses, nameof(Argon2Passes));
    }

    /// <summary>Argon2id memory for a new passphrase, from 8. By default 256, or in a rekey the old size.</summary>
    public int? Argon2MemoryMiB
    {
        get;
        init => field = InRange(value, Argon2Cost.MinMemoryMiB, Argon2Cost.MaxMemoryMiB, nameof(Argon2MemoryMiB));
    }

    /// <summary>The most passes that a file may ask for, when it is read or written: 10, or up to 255.</summary>
    public int MaxArgon2Passes
    {
        get;
        init => field = InRange(value, Argon2Cost.MinPasses, Argon2Cost.MaxPasses, nameof(MaxArgon2Passes));
    } = 10;

    /// <summary>The most memory that a file may ask for, when it is read or written: 1,024, or up to 2,047.</summary>
    public int MaxArgon2MemoryMiB
    {
        get;
        init => field = InRange(value, Argon2Cost.MinMemoryMiB, Argon2Cost.MaxMemoryMiB, nameof(MaxArgon2MemoryMiB));
    } = 1024;

    /// <summary>
    /// Log2 of scrypt's N for a new age passphrase, from 10. By default 18, which takes 256 MiB, or in a rekey the old.
    /// </summary>
    public int? ScryptWorkFactor
    {
        get;
        init => field = InRange(value, ScryptKey.MinWorkFactor, ScryptKey.MaxWorkFactor, nameof(ScryptWorkFactor));
    }

    /// <summary>
    /// The most that an age file may ask for, when it is read or written: up to 22, which takes 4 GiB. By default it is
    /// what fits in <see cref="MaxArgon2MemoryMiB"/>, so 20.
    /// </summary>
    public int MaxScryptWorkFactor
    {
        // scrypt takes 2^(factor - 10) MiB.
        get => field > 0 ? field : 10 + BitOperations.Log2((uint)MaxArgon2MemoryMiB);
        init => field = InRange(value, ScryptKey.MinWorkFactor, ScryptKey.MaxWorkFactor, nameof(MaxScryptWorkFactor));
    }

    /// <summary>The options for a call that has no use for a range, and must not seem to have kept to one.</summary>
    internal static EncryptedFileOptions WithoutRange(EncryptedFileOptions? options)
    {
        if (options is { Offset: > 0 } or { Length: not null })
        {
            throw new ArgumentException(
                "Offset and Length apply only to Decrypt and Verify, and Length to EncryptOnRead.", nameof(options));
        }

        return options ?? Default;
    }

    internal static void RequireNoContext(EncryptedFileOptions options)
    {
        if (!options.Context.IsEmpty)
        {
            throw new ArgumentException(
                "The age format has no context, so none may be given.",
                nameof(options),
                EncryptedFileException.HasNoContext());
        }
    }

    /// <summary>For a number, or one that may be null.</summary>
    private static T InRange<T>(T value, long min, long max, string name)
    {
        if (value is not null && Convert.ToInt64(value, null) is long number && (number < min || number > max))
        {
            throw new ArgumentOutOfRangeException(name, number, $"It must be from {min} to {max}.");
        }

        return value;
    }
}
