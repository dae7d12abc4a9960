namespace ChaChaFrames.Gateway;

/// <summary>
/// Names the counter files of a state folder. Users keep these folders, so the names must not change.
/// </summary>
internal sealed class StateFolder(string path, Log log)
{
    public const string Monitor = "monitor";
    public const string Decode = "decode";
    public const string ServerSending = "send";

    /// <summary>Long enough for a process that was just stopped to let go.</summary>
    private static readonly TimeSpan DefaultPatience = TimeSpan.FromSeconds(1);

    public static string Replies(uint number) => $"replies-{number}";

    public static string NodeSending(uint number) => $"node-{number}-send";

    public static string NodeReceiving(uint number) => $"node-{number}-receive";

    public async Task<FileCounterStore> OpenAsync(
        string name, CancellationToken cancellation, TimeSpan? patience = null)
    {
        if (File.Exists(path))
        {
            throw new ToolException(ExitCode.Usage, $"--state needs a folder, and {path} is a file.");
        }

        string file = Path.Combine(path, name + ".counters");
        try
        {
            FileCounterStore store = await FileLocks.WaitAsync(
                () => new FileCounterStore(file), file, patience ?? DefaultPatience, cancellation);
            if (store.IsNew)
            {
                log.Write($"{file} is new, so its counters start from zero.");
            }

            return store;
        }
        catch (InvalidDataException error)
        {
            throw new ToolException(
                ExitCode.BadData,
                $"{error.Message} Deleting it starts from zero: a receiver then accepts old frames again, and a sender "
                + "needs the advance command.");
        }
    }
}
