using ChaCha20BLAKE2.Cli.Terminal;

namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>The work on one file of a <see cref="Batch"/>.</summary>
/// <param name="batch">The command.</param>
/// <param name="file">The input.</param>
/// <param name="progress">A bar, if no other job runs meanwhile.</param>
internal sealed class Job(Batch batch, NamedInput file, ProgressBar? progress) : IDisposable
{
    public EncryptedFileOptions Options { get; } = JobOptions.Read(batch.Parsed, progress);

    public Input Input { get; } = new(file, batch.FolderAdvice(file.Name));

    /// <summary>What to put before a line on standard output, to tell this file from the others.</summary>
    public string Label => batch.HasSeveral ? $"{SafeText.Escape(Input.Name.Name)}: " : "";

    /// <summary>Where to write, once it is clear that nothing would be lost there.</summary>
    /// <param name="nameFromInput">Makes the default name from that of the input.</param>
    public Output ChooseOutput(Func<string, string> nameFromInput)
    {
        string? given = batch.Parsed.GetValue(JobOptions.Output);
        var output = new Output(given ?? (Input.Name.IsStandard ? "-" : nameFromInput(Input.Name.Name)));
        batch.Claims.Claim(output, Input);
        UsageException.ThrowIf(
            output.Exists && !Options.Overwrite, $"'{output.Name}' already exists. Add --force to replace it.");
        return output;
    }

    public void Write(Output output, bool ownerOnly, Action<Stream> work) =>
        batch.FlushLater(output.Write(Options.Overwrite, ownerOnly, work));

    /// <summary>The input's length stands for that of the plaintext, which is near enough for a bar.</summary>
    /// <param name="output">If that is the terminal, the bar would get in its way.</param>
    public void ShowProgress(Output? output = null)
    {
        if (output?.IsTerminal != true)
        {
            progress?.Enable(
                Input.Length is { } length ? Math.Clamp(length - Options.Offset, 0, Options.Length ?? length) : null);
        }
    }

    /// <summary>Clears the terminal for a message.</summary>
    public void EndProgress() => progress?.Dispose();

    public void Dispose()
    {
        EndProgress();
        Input.Dispose();
    }
}
