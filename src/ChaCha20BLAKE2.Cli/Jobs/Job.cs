namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>The work on one file of a <see cref="Batch"/>.</summary>
internal sealed class Job : IDisposable
{
    private readonly Batch _batch;
    private readonly ProgressBar? _progress;

    /// <param name="batch">The command.</param>
    /// <param name="file">The input.</param>
    /// <param name="alone">Whether no other job runs meanwhile, so that this one may show a bar.</param>
    public Job(Batch batch, NamedInput file, bool alone)
    {
        Input = new Input(file, batch.FolderAdvice(file.Name));
        (_batch, _progress) = (batch, alone ? new ProgressBar() : null);
        Options = JobOptions.Read(batch.Parsed, _progress);
    }

    public Input Input { get; }

    public EncryptedFileOptions Options { get; }

    /// <summary>What to put before a line on standard output, to tell this file from the others.</summary>
    public string Label => _batch.HasSeveral ? $"{SafeText.Escape(Input.Name.Name)}: " : "";

    /// <summary>Where to write, once it is clear that nothing would be lost there.</summary>
    /// <param name="nameFromInput">Makes the default name from that of the input.</param>
    public Output ChooseOutput(Func<string, string> nameFromInput)
    {
        string? given = _batch.Parsed.GetValue(JobOptions.Output);
        var output = new Output(given ?? (Input.Name.IsStandard ? "-" : nameFromInput(Input.Name.Name)));
        _batch.Claims.Claim(output, Input);
        return output.Exists && !Options.Overwrite
            ? throw new UsageException($"'{output.Name}' already exists. Add --force to replace it.")
            : output;
    }

    public void Write(Output output, bool ownerOnly, Action<Stream> work)
    {
        if (output.Write(Options.Overwrite, ownerOnly, work) is { } folder)
        {
            _batch.FlushLater(folder);
        }
    }

    /// <summary>The input's length stands for that of the plaintext, which is near enough for a bar.</summary>
    /// <param name="output">If that is the terminal, the bar would get in its way.</param>
    public void ShowProgress(Output? output = null)
    {
        if (output?.IsTerminal != true)
        {
            _progress?.Enable(
                Input.Length is { } length ? Math.Clamp(length - Options.Offset, 0, Options.Length ?? length) : null);
        }
    }

    /// <summary>Clears the terminal for a message.</summary>
    public void EndProgress() => _progress?.Dispose();

    public void Dispose()
    {
        EndProgress();
        Input.Dispose();
    }
}
