using System.CommandLine;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>The secrets of one command. Each is read or asked for once, however many files it serves.</summary>
internal sealed class CommandSecrets : IDisposable
{
    private readonly ParseResult _parsed;
    private readonly List<FileSecret> _read = [];
    private volatile bool _hasFailed;

    public CommandSecrets(ParseResult parsed)
    {
        _parsed = parsed;
        string[] names = [.. SecretOptions.Usual.FilesIn(parsed), .. SecretOptions.New.FilesIn(parsed)];
        Files = Array.ConvertAll(names, name => new NamedInput(name));
        if (Array.FindAll(Files, file => file.IsStandard).Length > 1)
        {
            throw new UsageException("Standard input can bring only one secret.");
        }
    }

    /// <summary>The files that hold them.</summary>
    public NamedInput[] Files { get; }

    public bool HasPassphrase { get; private set; }

    /// <summary>Whether a prompt gave no passphrase.</summary>
    public bool HasFailed => _hasFailed;

    /// <summary>What to add to the message that the secret of <see cref="Read()"/> is wrong.</summary>
    public string? Advice => _parsed.GetResult(SecretOptions.Usual.PassphraseFile) is null
        ? null
        : " Spaces at either end of the passphrase file's first line are part of the passphrase.";

    /// <summary>The secret that opens the input.</summary>
    public FileSecret Read() => Read(SecretOptions.Usual, confirm: false);

    /// <summary>The secret for a header that is to be written.</summary>
    public FileSecret ReadNew(SecretOptions options) => Read(options, confirm: true);

    public void Dispose() => _read.ForEach(secret => secret.Dispose());

    private FileSecret Read(SecretOptions options, bool confirm)
    {
        // It keeps a failure too, so that a job that was waiting does not ask again.
        var answer = new Lazy<string>(() => Ask(options, confirm));
        FileSecret secret = options.Read(_parsed) ?? FileSecret.FromPrompt(() => answer.Value);
        if (confirm || secret.Kind == FileSecretKind.PublicKey)
        {
            OpenSsl.Require();
        }

        HasPassphrase |= secret.Kind == FileSecretKind.Passphrase;
        _read.Add(secret);
        return secret;
    }

    private string Ask(SecretOptions options, bool confirm)
    {
        try
        {
            return options.Ask(confirm);
        }
        catch
        {
            _hasFailed = true;
            throw;
        }
    }
}
