using System.CommandLine;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>The ways to give one secret. With none of them, it is a passphrase that is asked for.</summary>
internal sealed record SecretOptions
{
    public static readonly SecretOptions Usual = new("--", "") { TakesIdentities = true };

    public static readonly SecretOptions Encrypting = Usual with { TakesRecipients = true };

    public static readonly SecretOptions New = new("--new-", "new ") { TakesRecipients = true };

    private SecretOptions(string prefix, string adjective)
    {
        KeyFile = Make("key-file", "F", $"A file with the {adjective}key as 64 hex digits, or a ring of keys " +
            "(4 KiB at most); - is standard input");
        KeyVariable = Make("key-env", "NAME", $"An environment variable with the {adjective}key or ring");
        PassphraseFile = Make("passphrase-file", "F", $"A file whose first line is the {adjective}passphrase " +
            $"(4 KiB at most). Without any {adjective}secret, a passphrase is asked for on the terminal");
        PassphraseVariable = Make("passphrase-env", "NAME", $"An environment variable with the {adjective}passphrase");

        Option<string> Make(string name, string value, string description) =>
            new(prefix + name) { HelpName = value, Description = description };
    }

    public Option<string> KeyFile { get; }

    public Option<string> KeyVariable { get; }

    public Option<string> PassphraseFile { get; }

    public Option<string> PassphraseVariable { get; }

    public Option[] All =>
    [
        KeyFile,
        KeyVariable,
        PassphraseFile,
        PassphraseVariable,
        .. TakesRecipients ? [PublicKeys.Recipient, PublicKeys.RecipientsFile] : Array.Empty<Option>(),
        .. TakesIdentities ? [PublicKeys.IdentityFile, PublicKeys.IdentityPassphraseFile] : Array.Empty<Option>(),
    ];

    private bool TakesIdentities { get; init; }

    private bool TakesRecipients { get; init; }

    /// <summary>The option by which the secret is given, or null for the prompt. Public keys may be combined.</summary>
    public Option? ChosenIn(ParseResult parsed) =>
        Array.FindAll([.. All.Except([PublicKeys.IdentityPassphraseFile])], option => IsIn(parsed, option)) switch
        {
            [] => null,
            [var one, var other, ..] when one == PassphraseFile && other == PublicKeys.IdentityFile =>
                throw new UsageException($"Give {one.Name} or {other.Name}, not both. " +
                    $"A protected identity takes {PublicKeys.IdentityPassphraseFile.Name}."),
            [Option<string> one, var other, ..] =>
                throw new UsageException($"Give {one.Name} or {other.Name}, not both."),
            [var first, ..] => first,
        };

    public FileSecretKind KindIn(ParseResult parsed) => ChosenIn(parsed) switch
    {
        Option<string[]> => FileSecretKind.PublicKey,
        var chosen when chosen == KeyFile || chosen == KeyVariable => FileSecretKind.Key,
        _ => FileSecretKind.Passphrase,
    };

    /// <summary>The files that hold the secret.</summary>
    public IEnumerable<string> FilesIn(ParseResult parsed) => All
        .Except([KeyVariable, PassphraseVariable, PublicKeys.Recipient])
        .SelectMany(option => parsed.GetResult(option)?.Tokens ?? [])
        .Select(token => token.Value);

    /// <summary>Null if it is to be asked for.</summary>
    public FileSecret? Read(ParseResult parsed, IdentityFiles identities)
    {
        FileSecretKind kind = KindIn(parsed);
        if (kind == FileSecretKind.PublicKey)
        {
            string[] files = TakesIdentities ? parsed.GetValue(PublicKeys.IdentityFile) ?? [] : [];
            FileSecret[] recipients = TakesRecipients ? [.. PublicKeys.ReadRecipients(parsed)] : [];
            return FileSecret.Combine([.. recipients, .. files.Select(identities.Read)]);
        }

        if (ChosenIn(parsed) is not Option<string> chosen)
        {
            return null;
        }

        string name = parsed.GetRequiredValue(chosen);
        TextFile text = chosen == KeyVariable || chosen == PassphraseVariable
            ? SecretText.FromVariable(name, chosen.Name)
            : SecretText.FromFile(name, kind == FileSecretKind.Key ? "key" : "passphrase");
        if (kind == FileSecretKind.Key)
        {
            string keys = string.Join(' ', Secrets.KeyFile.KeysIn(text));
            using KeyRing ring = SecretText.Parse(text.Origin, () => KeyRing.Parse(keys));
            return FileSecret.FromKeyRing(ring);
        }

        return FileSecret.FromPassphrase(SecretText.PassphraseIn(text));
    }

    private static bool IsIn(ParseResult parsed, Option option) => parsed.GetResult(option) is not null;
}
