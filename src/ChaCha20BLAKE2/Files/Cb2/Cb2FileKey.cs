using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>The random key of one .cb2 file's chunks, and how a header wraps it under a secret.</summary>
/// <param name="fileKey">Only known-answer tests may choose it: two files under one key share their keystream.</param>
internal sealed class Cb2FileKey(PinnedSecret fileKey) : IDisposable
{
    public const int SecretSize = 32;

    private const int Size = 32;

    public static Cb2FileKey Random() => new(PinnedSecret.Random(Size, Payload.KeyOwner));

    /// <summary>For a key of the header's kind. Refuses too high a cost before it derives anything.</summary>
    public static async ValueTask<Cb2FileKey> Unwrap(
        Cb2Header header, IFileKey key, EncryptedFileOptions options, IoMode io)
    {
        if (header.Cost.RefusalUnder(options) is { } refusal)
        {
            throw refusal;
        }

        using PinnedSecret secrets = await GetSecrets(key, header, io).ConfigureAwait(false);
        return Unwrap(header, secrets, options.Context.Span);
    }

    /// <summary>The secrets to try on a header, one after another. The first wraps. The caller disposes them.</summary>
    public static async ValueTask<PinnedSecret> GetSecrets(IFileKey key, Cb2Header header, IoMode io)
    {
        if (key is Passphrase passphrase)
        {
            PinnedSecret typed = await passphrase.Get(io).ConfigureAwait(false);
            return await Derivations.Run(() => Argon2.Stretch(typed, header), io).ConfigureAwait(false);
        }

        using SecretLease original = ((RandomKeys)key).Bytes.Lease();
        return PinnedSecret.CopyOf(original.Bytes, nameof(FileSecret));
    }

    /// <summary>A header for this key, with a new nonce.</summary>
    public async ValueTask<byte[]> Wrap(IFileKey key, EncryptedFileOptions options, IFileHeader? replaced, IoMode io)
    {
        byte[] nonce = RandomNumberGenerator.GetBytes(Cb2Header.NonceSize);
        Cb2Header header = key is Passphrase
            ? new(FileSecretKind.Passphrase, Argon2Cost.Choose(options, replaced), nonce)
            : new(FileSecretKind.Key, default, nonce);
        using PinnedSecret secrets = await GetSecrets(key, header, io).ConfigureAwait(false);
        WrapInto(header, secrets, options.Context.Span);
        return header.Bytes;
    }

    public void WrapInto(Cb2Header header, PinnedSecret secrets, ReadOnlySpan<byte> context)
    {
        using SecretLease key = fileKey.Lease(), all = secrets.Lease();
        using XChaCha20BLAKE2bKey wrappingKey = DeriveWrappingKey(header, all.Bytes);
        wrappingKey.Encrypt(header.WrappedKey, key.Bytes, header.Nonce, context);
    }

    public Payload OpenPayload()
    {
        using SecretLease lease = fileKey.Lease();
        return new Payload(Cb2Header.Layout, new Cb2Cipher(lease.Bytes));
    }

    public void Dispose() => fileKey.Dispose();

    /// <summary>A header names no key. Trying each is safe, because the wrapping commits to its key.</summary>
    private static Cb2FileKey Unwrap(Cb2Header header, PinnedSecret secrets, ReadOnlySpan<byte> context)
    {
        var unwrapped = new PinnedSecret(Size, Payload.KeyOwner);
        using SecretLease key = unwrapped.Lease(), all = secrets.Lease();
        for (int at = 0; at < all.Bytes.Length; at += SecretSize)
        {
            using XChaCha20BLAKE2bKey wrappingKey = DeriveWrappingKey(header, all.Bytes[at..]);
            if (wrappingKey.TryDecrypt(key.Bytes, header.WrappedKey, header.Nonce, context))
            {
                return new Cb2FileKey(unwrapped);
            }
        }

        unwrapped.Dispose();
        throw new EncryptedFileException(
            EncryptedFileError.WrongSecretOrContext,
            $"Wrong {header.SecretKind.ToString().ToLowerInvariant()} or context, or the header is damaged.");
    }

    /// <summary>It depends on all that stands before the wrapped key, and so authenticates those bytes.</summary>
    private static XChaCha20BLAKE2bKey DeriveWrappingKey(Cb2Header header, ReadOnlySpan<byte> secrets)
    {
        Span<byte> wrappingKey = stackalloc byte[Size];
        try
        {
            Mac.Compute(wrappingKey, secrets[..SecretSize], header.BeforeWrappedKey, "cb2 v1 wrap"u8);
            return XChaCha20BLAKE2b.Create(wrappingKey);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(wrappingKey);
        }
    }
}
