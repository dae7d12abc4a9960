using ChaCha20BLAKE2.Cli.Terminal;

namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>The work on one file of a <see cref="Batch"/>.</summary>
/// <param name="batch">The command.</param>
/// <param name="file">The input.</param>
/// <param name="progress">A bar, if no other job runs meanwhile.</param>
internal sealed class Job(Batch batch, NamedInput file, ProgressBar? progress) : IDisposable
{
    private bool _isNamedByUs;

    public delegate T Call<T>(
        Stream source, Stream destination, FileSecret secret, EncryptedFileOptions options, CancellationToken token);

    public EncryptedFileOptions Options { get; } = JobOptions.Read(batch.Parsed, progress);

    public Input Input { get; } = new(file, batch.FolderAdvice(file.Name));

    /// <summary>What to put before a line on standard output, to tell this file from the others.</summary>
    public string Label => batch.HasSeveral ? $"{SafeText.Escape(Input.Name.Name)}: " : "";

    /// <summary>Where to write, once it is clear that nothing would be lost there.</summary>
    /// <param name="nameFromInput">Makes the default name from that of the input.</param>
    public Output ChooseOutput(Func<string, string> nameFromInput)
    {
        string? given = batch.Parsed.GetValue(JobOptions.Output);
        given ??= Input.Name.IsStandard ? "-" : null;
        _isNamedByUs = given is null && batch.Parsed.GetValue(OutputFolder.Option) is null;
        var output = new Output(given ?? OutputFolder.Place(batch.Parsed, nameFromInput(Input.Name.Name)));
        batch.Claims.Claim(output, Input);
        UsageException.ThrowIf(
            output.Exists && !Options.Overwrite, $"'{output.Name}' already exists. Add --force to replace it.");
        return output;
    }

    public void Write(Output output, bool ownerOnly, Action<Stream> work)
    {
        string? replaced = output.Exists && !ownerOnly ? output.Name : null;
        Replace(replaced, () => batch.FlushLater(output.Write(Options.Overwrite, ownerOnly, work, batch.IsBulk)));

        // Whoever redirects standard output, as with age, expects the result there. Cron has no terminal to tell.
        if (_isNamedByUs && Console.IsOutputRedirected && !Console.IsErrorRedirected && batch.IsFirst(file))
        {
            Say($"Wrote '{output.Name}', and nothing to standard output. For that, add -o -.");
        }
    }

    /// <summary>From a pipe it takes the asynchronous form, which gives up a stalled read on a failure.</summary>
    public void Write(Output output, bool ownerOnly, FileSecret secret, Call<long> call, Call<Task<long>> callAsync) =>
        Write(output, ownerOnly, destination => _ = Input.Stream.CanSeek || !Threads.HasRoomForPool()
            ? call(Input.Stream, destination, secret, Options, Interruption.Token)
            : callAsync(Input.Stream, destination, secret, Options, Interruption.Token).GetAwaiter().GetResult());

    /// <summary>Runs work that replaces a file, if one is named, and tells if it could not keep its owner.</summary>
    public void Replace(string? path, Action work)
    {
        (int User, int Group)? before = path is null ? null : UnixStatus.Of(path)?.Owner;
        work();
        if (before is { } old && UnixStatus.Of(path!)?.Owner is { } now && now != old)
        {
            Say($"'{path}' belonged to {old.User}:{old.Group}, and now belongs to {now.User}:{now.Group}. " +
                "The system did not allow it to stay.");
        }
    }

    /// <summary>A line about this file on standard error.</summary>
    public void Say(string notice)
    {
        EndProgress();
        StandardError.Say(notice, file);
    }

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
