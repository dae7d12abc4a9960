using System.CommandLine;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>The ways to give a secret: a key file, a passphrase file, or with neither the prompt.</summary>
internal sealed class SecretOptions(string prefix, string adjective)
{
    public static readonly SecretOptions Usual = new("--", "");

    public static readonly SecretOptions New = new("--new-", "new ");

    public Option<string> KeyFile { get; } = new($"{prefix}key-file")
    {
        HelpName = "F",
        Description = $"A file with the {adjective}key as 64 hex digits (4 KiB at most)",
    };

    public Option<string> PassphraseFile { get; } = new($"{prefix}passphrase-file")
    {
        HelpName = "F",
        Description = $"A file whose first line is the {adjective}passphrase (4 KiB at most). " +
            "With neither file, it is asked for on the terminal",
    };

    /// <summary>The file that holds the secret, if one was named.</summary>
    public string? PathIn(ParseResult parsed) => (parsed.GetValue(KeyFile), parsed.GetValue(PassphraseFile)) switch
    {
        (not null, not null) => throw new UsageException($"Give {KeyFile.Name} or {PassphraseFile.Name}, not both."),
        var (key, passphrase) => key ?? passphrase,
    };

    /// <param name="parsed">The command line.</param>
    /// <param name="confirm">Whether a passphrase typed at the prompt is a new one, and so is asked for twice.</param>
    public FileSecret Read(ParseResult parsed, bool confirm)
    {
        if (PathIn(parsed) is not { } path)
        {
            return FileSecret.FromPrompt(() => Ask(confirm));
        }

        if (parsed.GetValue(KeyFile) is null)
        {
            return FileSecret.FromPassphrase(SecretFile.ReadPassphrase(path));
        }

        byte[] key = SecretFile.ReadKey(path);
        try
        {
            return FileSecret.FromKey(key);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(key);
        }
    }

    private string Ask(bool confirm)
    {
        string alternative = $"Use {KeyFile.Name} or {PassphraseFile.Name}.";
        string passphrase = HiddenPrompt.Ask(confirm ? "New passphrase: " : "Passphrase: ", alternative);
        if (passphrase.Length == 0)
        {
            throw new InvalidDataException("The passphrase is empty.");
        }

        return confirm && HiddenPrompt.Ask("The same again: ", alternative) != passphrase
            ? throw new InvalidDataException("The two passphrases differ.")
            : passphrase;
    }
}
