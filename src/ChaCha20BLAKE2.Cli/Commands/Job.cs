using System.CommandLine;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

/// <summary>What <c>encrypt</c>, <c>decrypt</c>, <c>verify</c> and <c>rekey</c> share.</summary>
internal sealed class Job
{
    private readonly ParseResult _parsed;
    private readonly ProgressBar _progress;

    private Job(ParseResult parsed, Input input, ProgressBar progress)
    {
        (_parsed, Input, _progress) = (parsed, input, progress);
        Options = JobOptions.Read(parsed, progress);
    }

    public Input Input { get; }

    public EncryptedFileOptions Options { get; }

    public static void Run(ParseResult parsed, Action<Job> work)
    {
        using var input = new Input(parsed);
        using var progress = new ProgressBar();
        try
        {
            work(new Job(parsed, input, progress));
        }
        catch (EncryptedFileException exception)
        {
            throw new InvalidDataException(
                $"{input.Path ?? "standard input"}: {exception.Message}{HelpFor(exception.Error, parsed)}", exception);
        }
        catch (ArgumentException exception) when (exception.ParamName == "options")
        {
            throw new UsageException(
                "The cost is over the limit for opening a file. Raise --max-passes or --max-memory as well, " +
                "here and when the file is opened.");
        }
    }

    /// <summary>The secret that opens the input.</summary>
    public FileSecret ReadSecret() => ReadSecret(SecretOptions.Usual, confirm: false);

    /// <summary>The secret for a header that is to be written.</summary>
    public FileSecret ReadNewSecret(SecretOptions options) =>
        _parsed.GetValue(options.KeyFile) is not null && (Options.Argon2Passes ?? Options.Argon2MemoryMiB) is not null
            ? throw new UsageException($"--passes and --memory apply to a passphrase, not to {options.KeyFile.Name}.")
            : ReadSecret(options, confirm: true);

    /// <summary>Where to write, once it is clear that nothing would be lost there.</summary>
    /// <param name="nameFromInput">Makes the default name from that of the input.</param>
    public Output ChooseOutput(Func<string, string> nameFromInput)
    {
        var output = new Output(
            _parsed.GetValue(JobOptions.Output) ?? (Input.Path is { } path ? nameFromInput(path) : "-"));
        if (output.Identity.CollidesWith(Input.Identity))
        {
            throw UsageException.OutputIsInput();
        }

        if (output.Identity.CollidesWith(IdentityOfSecret(SecretOptions.Usual)))
        {
            throw new UsageException("The output is the file that holds the secret. Write to another file.");
        }

        return output is { Path: not null, Identity.HoldsData: true } && !Options.Overwrite
            ? throw new UsageException($"'{output.Path}' already exists. Add --force to replace it.")
            : output;
    }

    public void ShowEncryptingProgress() => _progress.Enable(Input.Length);

    public void ShowDecryptingProgress()
    {
        try
        {
            _progress.Enable(Input.Length is { } length
                ? Math.Clamp(EncryptedFile.GetPlaintextLength(length) - Options.Offset, 0, Options.Length ?? length)
                : null);
        }
        catch (EncryptedFileException)
        {
            // No whole file has this length. The job itself will find the real cause.
            _progress.Enable(total: null);
        }
    }

    private static string HelpFor(EncryptedFileError error, ParseResult parsed) => error switch
    {
        EncryptedFileError.CostOverLimit => " If you trust the file, raise --max-passes or --max-memory.",
        EncryptedFileError.WrongSecretKind => " A key takes --key-file; a passphrase, --passphrase-file or the prompt.",
        EncryptedFileError.WrongSecretOrContext when parsed.GetValue(SecretOptions.Usual.PassphraseFile) is not null =>
            " Spaces at either end of the passphrase file's first line are part of the passphrase.",
        _ => "",
    };

    // Two readers of one pipe would each get a part, and some of the data would never be encrypted.
    private FileSecret ReadSecret(SecretOptions options, bool confirm) =>
        IdentityOfSecret(options).CollidesWith(Input.Identity)
            ? throw UsageException.SecretIsInput()
            : options.Read(_parsed, confirm);

    private FileIdentity IdentityOfSecret(SecretOptions options) =>
        options.PathIn(_parsed) is { Length: > 0 } path ? FileIdentity.Of(path) : default;
}
