using System.Collections.Concurrent;
using System.CommandLine;
using System.Runtime.ExceptionServices;
using ChaCha20BLAKE2.Cli.Secrets;
using ChaCha20BLAKE2.Cli.Terminal;

namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>Runs a command on each of its FILEs. It goes on past a failure, and gives the worst exit code.</summary>
internal sealed class Batch : IDisposable
{
    // A small file's time is spent waiting for its flush, and the disk serves many flushes as fast as one.
    private const int SmallFile = 1 << 20;
    private const int SmallFilesAtOnce = 16;
    private const int MostBetweenReports = 512;

    private readonly NamedInput[] _files;
    private readonly bool _replacesFiles;
    private readonly ConcurrentQueue<string?> _folders = [];
    private volatile ExceptionDispatchInfo? _fatal;

    /// <param name="parsed">The command line.</param>
    /// <param name="replacesFiles">Whether each FILE is also the output.</param>
    public Batch(ParseResult parsed, bool replacesFiles = false)
    {
        Parsed = parsed;
        _replacesFiles = replacesFiles;
        _files = replacesFiles ? Claims.EachOnce(JobOptions.Files(parsed)) : JobOptions.Files(parsed);

        // A wrong option, or the lack of a thread for signals, is reported once and not for each file.
        _ = JobOptions.Read(parsed);
        _ = Interruption.Token;
        Secrets = new CommandSecrets(parsed);
        Claims = new Claims(_files, Secrets.Files);

        // Before a secret is read from a pipe that also brings the data. Of several files, each is checked by its job.
        UsageException.ThrowIf(
            !HasSeveral && Array.Exists(Secrets.Files, _files[0].Competes), UsageException.SecretIsInput);
    }

    public ParseResult Parsed { get; }

    public CommandSecrets Secrets { get; }

    public Claims Claims { get; }

    public bool HasSeveral => _files.Length > 1;

    /// <summary>Whether one flush of the whole file system at the end beats flushing each file again.</summary>
    public bool IsBulk => _files.Length >= 64;

    /// <summary>What to say, after its name, about an input that is a folder.</summary>
    public Func<string, string> FolderAdvice { get; init; } = _ => "";

    /// <param name="work">The work on one file.</param>
    /// <param name="together">Whether small files may be worked on at once. Only for work that prints nothing.</param>
    public int Run(Action<Job> work, bool together)
    {
        int worst = 0;
        for (int start = 0, count; start < _files.Length; start += count)
        {
            count = together && HasSeveral ? Math.Max(1, CountSmallFiles(start)) : 1;
            foreach (Failure failure in RunGroup(_files[start..(start + count)], work))
            {
                StandardError.Say(failure.Message, failure.File);
                worst = Math.Max(worst, failure.Code);
            }

            if (_fatal is not null)
            {
                break;
            }
        }

        foreach (string? folder in _folders.Distinct())
        {
            try
            {
                UnixFileSystem.FlushFolder(folder, IsBulk);
            }
            catch (IOException exception)
            {
                _fatal ??= ExceptionDispatchInfo.Capture(exception);
            }
        }

        _fatal?.Throw();
        return worst;
    }

    public bool IsFirst(NamedInput file) => file == _files[0];

    /// <summary>Notes the folder, if any, in which a file was renamed. It is flushed once, at the end.</summary>
    public void FlushLater(string? folder) => _folders.Enqueue(folder);

    public void Dispose() => Secrets.Dispose();

    private int CountSmallFiles(int start) => _files.Skip(start).Take(MostBetweenReports).TakeWhile(IsSmall).Count();

    private static bool IsSmall(NamedInput file)
    {
        try
        {
            return file.Identify().Type == FileType.Regular
                && new FileInfo(UserPath.FollowLinks(file.Name)).Length <= SmallFile;
        }
        catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
        {
            // The job will report it.
            return false;
        }
    }

    /// <returns>The failures, in the order of the files.</returns>
    private List<Failure> RunGroup(NamedInput[] files, Action<Job> work)
    {
        var failures = new Failure?[files.Length];
        int taken = 0;

        // Each passphrase takes a core and hundreds of megabytes.
        int atOnce = Secrets.HasPassphrase ? Math.Min(2, Environment.ProcessorCount) : SmallFilesAtOnce;
        List<Thread> others = [];
        while (others.Count + 1 < Math.Min(atOnce, files.Length) && Threads.TryStart(TakeFiles) is { } other)
        {
            others.Add(other);
        }

        TakeFiles();
        others.ForEach(thread => thread.Join());
        return [.. failures.OfType<Failure>()];

        void TakeFiles()
        {
            while (_fatal is null && Interlocked.Increment(ref taken) - 1 is int index && index < files.Length)
            {
                failures[index] = RunOne(files[index], work, alone: files.Length == 1);
            }
        }
    }

    private Failure? RunOne(NamedInput file, Action<Job> work, bool alone)
    {
        try
        {
            // Opening a named pipe would wait for its writer.
            if (_replacesFiles && file.Identify().Type is not (FileType.Regular or FileType.Missing))
            {
                throw new IOException($"'{file}' is not a regular file, so it cannot be rekeyed in place.");
            }

            using var job = new Job(this, file, alone ? new ProgressBar() : null);
            Claims.ThrowIfSecret(job.Input);

            // A passphrase opens a .cb2 file even without it.
            if (Secrets.HasPassphrase && OpenSsl.IsMissing && job.Input.PeekHeader()?.Format == EncryptedFileFormat.Age)
            {
                OpenSsl.Require();
            }

            work(job);
            return null;
        }
        catch (Exception exception) when (exception is OperationCanceledException || Secrets.Prompts.HasFailed)
        {
            // No other file would fare better.
            _fatal ??= ExceptionDispatchInfo.Capture(exception);
            return null;
        }
        catch (Exception exception) when (Failure.From(exception, Secrets.Advice) is { } failure)
        {
            bool isNamed = HasSeveral || exception is EncryptedFileException or InvalidDataException;
            return isNamed ? failure with { File = file } : failure;
        }
    }
}
