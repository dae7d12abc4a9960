using System.CommandLine;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>Reads the files of identities of one command. A protected one is opened only when it is needed.</summary>
internal sealed class IdentityFiles(ParseResult parsed, Prompts prompts)
{
    private readonly Lazy<string>? _givenPassphrase = parsed.GetValue(PublicKeys.IdentityPassphraseFile) is { } name
        ? prompts.Once(() => SecretText.PassphraseIn(SecretText.FromFile(name, "passphrase")))
        : null;

    private readonly List<(FileSecret Identities, Func<bool> IsOpen)> _files = [];

    /// <summary>Whether any that has been opened is among these recipients. It asks for no passphrase.</summary>
    public bool AreAmong(IEnumerable<string> recipients) =>
        _files.Any(file => file.IsOpen() && IsAmong(file.Identities, recipients));

    public FileSecret Read(string name)
    {
        string origin = SecretText.OriginOf(name, "identity");
        using Stream file = new NamedInput(name).Open();
        using var buffer = new RentedBuffer();
        byte[] bytes = TextFile.ReadBytes(buffer, file, origin, PublicKeys.MaxKiB).ToArray();
        try
        {
            _files.Add(SecretText.Parse(origin, () => Parse(bytes, name)));
            return _files[^1].Identities;
        }
        finally
        {
            CryptographicOperations.ZeroMemory(bytes);
        }
    }

    private static bool IsAmong(FileSecret identities, IEnumerable<string> recipients)
    {
        try
        {
            return identities.Recipients.Intersect(recipients).Any();
        }
        catch (EncryptedFileException)
        {
            // It did not open, so another identity did the work.
            return false;
        }
    }

    private (FileSecret, Func<bool>) Parse(byte[] bytes, string name)
    {
        try
        {
            return (FileSecret.FromIdentityFile(bytes), () => true);
        }
        catch (EncryptedFileException exception) when (exception.Error == EncryptedFileError.WrongSecretKind)
        {
            Lazy<string> passphrase = _givenPassphrase ?? prompts.Passphrase(
                $"Passphrase of {SafeText.Message(name)}: ", $"Use {PublicKeys.IdentityPassphraseFile.Name}.");
            bool wasAsked = false;
            FileSecret identities = FileSecret.FromIdentityFile(bytes, () =>
            {
                wasAsked = true;
                return passphrase.Value;
            });
            return (identities, () => wasAsked);
        }
    }
}
