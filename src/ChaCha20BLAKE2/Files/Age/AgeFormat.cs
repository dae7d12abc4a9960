using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaCha20BLAKE2;

/// <summary>The age format: how a header wraps the random key of a file, and the keys that come from it.</summary>
internal sealed class AgeFormat : IFileFormat
{
    public static readonly AgeFormat Instance = new();

    private const int Size = 16;
    private const int WrappedSize = Size + IetfChaCha20Poly1305.TagSize;

    public EncryptedFileFormat Id => EncryptedFileFormat.Age;

    public string ArmorLabel => "AGE";

    public bool HasContext => false;

    private static ReadOnlySpan<byte> Magic => "age-encryption.org/"u8;

    public bool Takes(FileSecretKind kind) => kind != FileSecretKind.Key;

    // "age" alone is just a word.
    public bool Recognizes(ReadOnlySpan<byte> start) =>
        start.StartsWith(Magic) || (start.Length > 3 && Magic.StartsWith(start));

    public bool RecognizesAsText(ReadOnlySpan<byte> start) => start.IndexOf(Magic) is >= 0 and <= 3;

    public ValueTask<IFileHeader> ReadHeader(ReadOnlyMemory<byte> start, Stream source, IoMode io) =>
        AgeHeader.Read(start, source, io);

    public async ValueTask<(byte[] Header, Payload Payload)> Start(
        IFileKey[] keys, EncryptedFileOptions options, IFileHeader? replaced, IoMode io)
    {
        IAgeRecipient[] recipients = keys is [Passphrase passphrase]
            ? [new ScryptKey(passphrase, options, replaced)]
            : await AgeKeys.RecipientsOf(keys, io).ConfigureAwait(false);
        CheckRecipients(recipients);
        using var fileKey = PinnedSecret.Random(Size, Payload.KeyOwner);
        List<Stanza> stanzas = [];
        foreach (IAgeRecipient recipient in recipients)
        {
            using var key = new WrappingKey();
            string[] arguments = await recipient.Encapsulate(key, io).ConfigureAwait(false);
            stanzas.Add(new Stanza(recipient.Type, arguments, key.Wrap(fileKey)));
        }

        byte[] signed = AgeHeader.FormatSigned(stanzas), nonce = RandomNumberGenerator.GetBytes(AgeHeader.NonceSize);
        byte[] header = AgeHeader.FormatWhole(signed, ComputeMac(fileKey, signed), nonce);
        return (header, OpenPayload(fileKey, AgeHeader.LayoutAfter(header.Length), nonce));
    }

    public static async ValueTask<Payload> Unlock(
        AgeHeader header, IFileKey[] keys, EncryptedFileOptions options, IoMode io)
    {
        keys = keys is [Passphrase passphrase] ? [new ScryptKey(passphrase, options, replaced: null)] : keys;
        if (!keys.Any(key => key is IAgeIdentity or ILockedKeys))
        {
            throw new EncryptedFileException(
                EncryptedFileError.WrongSecretKind, "A public key only encrypts. Opening a file takes its identity.");
        }

        // Nobody is asked for a passphrase while a key at hand may do.
        EncryptedFileException? stayedLocked = null;
        foreach (IFileKey key in keys.OrderBy(key => key is ILockedKeys))
        {
            IFileKey[] opened = [];
            try
            {
                opened = key is ILockedKeys locked ? await locked.Open(io).ConfigureAwait(false) : [key];
            }
            catch (EncryptedFileException refusal)
            {
                stayedLocked ??= refusal;
            }

            foreach (IAgeIdentity identity in opened.OfType<IAgeIdentity>())
            {
                if (await TryUnlock(header, identity, io).ConfigureAwait(false) is { } payload)
                {
                    return payload;
                }
            }
        }

        throw stayedLocked ?? new EncryptedFileException(
            EncryptedFileError.WrongSecretOrContext,
            header.SecretKind == FileSecretKind.Passphrase
                ? "Wrong passphrase, or the header is damaged."
                : "The file was not encrypted to any of these identities, or the header is damaged.");
    }

    private static async ValueTask<Payload?> TryUnlock(AgeHeader header, IAgeIdentity identity, IoMode io)
    {
        using var fileKey = new PinnedSecret(Size, Payload.KeyOwner);
        foreach (Stanza stanza in header.Stanzas.Where(identity.MayOpen))
        {
            // Poly1305 does not commit to its key, so a longer body could test many passphrases at once.
            if (stanza.Body.Length != WrappedSize)
            {
                throw stanza.Malformed();
            }

            using var key = new WrappingKey();
            await identity.Decapsulate(key, stanza, io).ConfigureAwait(false);
            if (key.TryUnwrap(fileKey, stanza.Body))
            {
                RequireMac(fileKey, header);
                return OpenPayload(fileKey, header.Layout, header.Nonce);
            }
        }

        return null;
    }

    private static void CheckRecipients(IAgeRecipient[] recipients)
    {
        if (recipients.Length > AgeHeader.MostStanzas)
        {
            throw new ArgumentException($"A file may have at most {AgeHeader.MostStanzas} recipients.");
        }

        if (recipients.Any(recipient => recipient.IsPostQuantum != recipients[0].IsPostQuantum))
        {
            throw new ArgumentException(
                "Post-quantum and classical recipients cannot share a file: it would be only as strong as the " +
                "classical ones.");
        }
    }

    private static void RequireMac(PinnedSecret fileKey, AgeHeader header)
    {
        if (!Tags.MatchAndWipe(ComputeMac(fileKey, header.Signed), header.Mac))
        {
            throw AgeHeader.Damaged("it was changed, and its MAC does not match");
        }
    }

    private static byte[] ComputeMac(PinnedSecret fileKey, ReadOnlySpan<byte> signed)
    {
        using var macKey = new PinnedSecret(AgeHeader.MacSize, Payload.KeyOwner);
        using SecretLease input = fileKey.Lease(), key = macKey.Lease();
        HKDF.DeriveKey(HashAlgorithmName.SHA256, input.Bytes, key.Bytes, [], "header"u8);
        return HMACSHA256.HashData(key.Bytes, signed);
    }

    private static Payload OpenPayload(PinnedSecret fileKey, PayloadLayout layout, ReadOnlySpan<byte> nonce)
    {
        using SecretLease lease = fileKey.Lease();
        return new Payload(layout, new AgeCipher(lease.Bytes, nonce));
    }
}
