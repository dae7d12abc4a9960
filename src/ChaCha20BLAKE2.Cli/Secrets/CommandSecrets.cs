using System.CommandLine;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>The secrets of one command. Each is read or asked for once, however many files it serves.</summary>
internal sealed class CommandSecrets : IDisposable
{
    private readonly ParseResult _parsed;
    private readonly List<FileSecret> _read = [];

    public CommandSecrets(ParseResult parsed)
    {
        _parsed = parsed;
        Identities = new IdentityFiles(parsed, Prompts);
        string[] names = [.. SecretOptions.Usual.FilesIn(parsed), .. SecretOptions.New.FilesIn(parsed)];
        Files = Array.ConvertAll(names, name => new NamedInput(name));
        if (Array.FindAll(Files, file => file.IsStandard).Length > 1)
        {
            throw new UsageException("Standard input can bring only one secret.");
        }

        UsageException.ThrowIf(
            parsed.GetResult(PublicKeys.IdentityPassphraseFile) is not null
                && parsed.GetResult(PublicKeys.IdentityFile) is null,
            $"{PublicKeys.IdentityPassphraseFile.Name} goes with -i.");
    }

    /// <summary>The files that hold them.</summary>
    public NamedInput[] Files { get; }

    public Prompts Prompts { get; } = new();

    public IdentityFiles Identities { get; }

    public bool HasPassphrase { get; private set; }

    /// <summary>What to add to the message that the secret of <see cref="Read()"/> is wrong.</summary>
    public string? Advice => _parsed.GetResult(SecretOptions.Usual.PassphraseFile) is null
        ? null
        : " Spaces at either end of the passphrase file's first line are part of the passphrase.";

    /// <summary>The secret that opens the input.</summary>
    public FileSecret Read() => Read(SecretOptions.Usual, isNew: false);

    /// <summary>The secret for a header that is to be written.</summary>
    public FileSecret ReadNew(SecretOptions options) => Read(options, isNew: true);

    public void Dispose() => _read.ForEach(secret => secret.Dispose());

    private FileSecret Read(SecretOptions options, bool isNew)
    {
        if (isNew || options.KindIn(_parsed) == FileSecretKind.PublicKey)
        {
            OpenSsl.Require();
        }

        Lazy<string> answer = Prompts.Passphrase(
            isNew ? "New passphrase: " : "Passphrase: ",
            $"Use {options.KeyFile.Name} or {options.PassphraseFile.Name}.",
            confirm: isNew);
        FileSecret secret = options.Read(_parsed, Identities) ?? FileSecret.FromPrompt(() => answer.Value);
        HasPassphrase |= secret.Kind == FileSecretKind.Passphrase;
        _read.Add(secret);
        return secret;
    }
}
