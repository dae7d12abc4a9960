using System.Globalization;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>A passphrase as typed, which is its own recipient, for one call.</summary>
internal sealed class ScryptKey(Passphrase passphrase, EncryptedFileOptions options, IFileHeader? replaced)
    : IAgeRecipient, IAgeIdentity
{
    public const string StanzaType = "scrypt";
    public const int MinWorkFactor = 10;
    public const int MaxWorkFactor = 22;

    private const int UsualWorkFactor = 18;
    private const int SaltSize = 16;

    public string Type => StanzaType;

    public IAgeRecipient Recipient => this;

    /// <summary>The logarithm of N in a well-formed scrypt stanza, and otherwise 0.</summary>
    public static int WorkFactorOf(Stanza stanza) =>
        stanza is { Type: StanzaType, Arguments: [_, [not '0', ..] digits] }
        && int.TryParse(digits, NumberStyles.None, CultureInfo.InvariantCulture, out int factor)
            ? factor
            : 0;

    public async ValueTask<string[]> Encapsulate(WrappingKey key, IoMode io)
    {
        int factor = ChooseWorkFactor(options);
        byte[] salt = RandomNumberGenerator.GetBytes(SaltSize);
        await Derive(key, salt, factor, io).ConfigureAwait(false);
        return [CanonicalBase64.EncodeUnpadded(salt), factor.ToString(CultureInfo.InvariantCulture)];
    }

    public ValueTask Decapsulate(WrappingKey key, Stanza stanza, IoMode io)
    {
        byte[] salt = stanza.Decode(SaltSize, arguments: 2);
        int factor = WorkFactorOf(stanza);
        if (factor == 0)
        {
            throw stanza.Malformed();
        }

        if (factor > options.MaxScryptWorkFactor)
        {
            throw OverLimit(factor);
        }

        return Derive(key, salt, factor, io);
    }

    private static bool TryStretch(WrappingKey key, PinnedSecret passphrase, byte[] salt, int factor)
    {
        using SecretLease input = passphrase.Lease(), output = key.Lease();
        byte[] labelled = [.. "age-encryption.org/v1/scrypt"u8, .. salt];
        return 0 == AgeSodium.Scrypt(
            input.Bytes,
            (nuint)input.Bytes.Length,
            labelled,
            (nuint)labelled.Length,
            n: 1UL << factor,
            r: 8,
            p: 1,
            output.Bytes,
            WrappingKey.KeySize);
    }

    private int ChooseWorkFactor(EncryptedFileOptions options)
    {
        int usual = replaced is { ScryptWorkFactor: >= MinWorkFactor } ? replaced.ScryptWorkFactor : UsualWorkFactor;
        int factor = options.ScryptWorkFactor ?? usual;
        if (factor > options.MaxScryptWorkFactor)
        {
            throw new ArgumentException(
                $"The same options could not open a file with a work factor of {factor}. Raise MaxScryptWorkFactor.",
                nameof(options),
                OverLimit(factor));
        }

        return factor;
    }

    private EncryptedFileException OverLimit(int factor) => new(
        EncryptedFileError.CostOverLimit,
        $"The file asks scrypt for a work factor of {factor}, and the limit is {options.MaxScryptWorkFactor}.")
    {
        OptionName = nameof(options.MaxScryptWorkFactor),
    };

    private async ValueTask Derive(WrappingKey key, byte[] salt, int factor, IoMode io)
    {
        Libsodium.EnsureLoaded();
        PinnedSecret typed = await passphrase.Get(io).ConfigureAwait(false);
        if (!await Derivations.Run(() => TryStretch(key, typed, salt, factor), io).ConfigureAwait(false))
        {
            throw new InsufficientMemoryException(
                $"There is not enough memory for scrypt, which needs {1 << factor >> 10} MiB here.");
        }
    }
}
