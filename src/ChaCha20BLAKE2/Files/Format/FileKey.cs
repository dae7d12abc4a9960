using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>The random key of one file's chunks, and how a header wraps it under a secret.</summary>
internal sealed class FileKey : IDisposable
{
    private const int Size = 32;

    private readonly PinnedSecret _key = new(Size, "The encrypted file");

    /// <summary>Only known-answer tests may choose a file key: two files under one key share their keystream.</summary>
    public FileKey(ReadOnlySpan<byte> key)
    {
        using SecretLease lease = _key.Lease();
        key.CopyTo(lease.Bytes);
    }

    private FileKey()
    {
    }

    public static FileKey Generate()
    {
        var fileKey = new FileKey();
        using SecretLease lease = fileKey._key.Lease();
        RandomNumberGenerator.Fill(lease.Bytes);
        return fileKey;
    }

    /// <summary>Refuses what it can from the header alone, before it derives anything.</summary>
    public static FileKey Unwrap(EncryptedFileHeader header, FileSecret secret, EncryptedFileOptions options)
    {
        if (header.SecretKind != secret.Kind)
        {
            throw new EncryptedFileException(
                EncryptedFileError.WrongSecretKind,
                $"The file was encrypted with a {NameOf(header.SecretKind)}, not a {NameOf(secret.Kind)}.");
        }

        if (!header.Cost.IsWithin(options))
        {
            throw new EncryptedFileException(
                EncryptedFileError.CostOverLimit,
                $"The file asks Argon2id for {header.Cost}, and the limit is " +
                $"{new Argon2Cost(options.MaxArgon2Passes, options.MaxArgon2MemoryMiB)}.");
        }

        using XChaCha20BLAKE2bKey wrapper = DeriveWrappingKey(header, secret);
        var fileKey = new FileKey();
        using SecretLease lease = fileKey._key.Lease();
        if (wrapper.TryDecrypt(lease.Bytes, header.WrappedKey, header.Nonce, options.Context.Span))
        {
            return fileKey;
        }

        fileKey.Dispose();
        throw new EncryptedFileException(
            EncryptedFileError.WrongSecretOrContext,
            $"Wrong {NameOf(secret.Kind)} or context, or the header is damaged.");
    }

    /// <summary>A header for this key, with a new nonce.</summary>
    public EncryptedFileHeader Wrap(
        FileSecret secret, EncryptedFileOptions options, EncryptedFileHeader? replaced = null)
    {
        var header = new EncryptedFileHeader(
            secret.Kind,
            Argon2Cost.Choose(secret.Kind, options, replaced),
            RandomNumberGenerator.GetBytes(EncryptedFileHeader.NonceSize));
        WrapInto(header, secret, options.Context.Span);
        return header;
    }

    public void WrapInto(EncryptedFileHeader header, FileSecret secret, ReadOnlySpan<byte> context)
    {
        using XChaCha20BLAKE2bKey wrapper = DeriveWrappingKey(header, secret);
        using SecretLease lease = _key.Lease();
        wrapper.Encrypt(header.WrappedKey, lease.Bytes, header.Nonce, context);
    }

    public ChunkCipher CreateCipher()
    {
        using SecretLease lease = _key.Lease();
        return new ChunkCipher(lease.Bytes);
    }

    public void Dispose() => _key.Dispose();

    private static string NameOf(FileSecretKind kind) => kind == FileSecretKind.Key ? "key" : "passphrase";

    /// <summary>It depends on all that stands before the wrapped key, and so authenticates those bytes.</summary>
    private static XChaCha20BLAKE2bKey DeriveWrappingKey(EncryptedFileHeader header, FileSecret secret)
    {
        bool isPassphrase = secret.Kind == FileSecretKind.Passphrase;
        if (isPassphrase)
        {
            // Before the lease, which may ask a user to type.
            Libsodium.EnsureLoaded();
        }

        using SecretLease lease = secret.Lease();
        Span<byte> stretched = stackalloc byte[Size];
        Span<byte> wrappingKey = stackalloc byte[Size];
        try
        {
            if (isPassphrase)
            {
                Passphrase.Stretch(stretched, lease.Bytes, header.Salt, header.Cost);
            }

            Mac.Compute(wrappingKey, isPassphrase ? stretched : lease.Bytes, header.BeforeWrappedKey, "cb2 v1 wrap"u8);
            return XChaCha20BLAKE2b.Create(wrappingKey);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(stretched);
            CryptographicOperations.ZeroMemory(wrappingKey);
        }
    }
}
