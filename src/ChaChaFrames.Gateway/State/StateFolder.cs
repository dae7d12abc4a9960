namespace ChaChaFrames.Gateway;

/// <summary>
/// Names the files of a state folder. Users keep these folders, so the names must not change.
/// </summary>
internal sealed class StateFolder(string path, Action<Notice> report)
{
    public const string Monitor = "monitor";
    public const string Decode = "decode";
    public const string ServerSending = "send";
    public const string History = "history.sqlite";
    public const string Token = "web.token";
    public const string Unanswered = "unanswered.json";

    /// <summary>Long enough for a process that was just stopped to let go.</summary>
    private static readonly TimeSpan DefaultPatience = TimeSpan.FromSeconds(1);

    public static string Replies(uint number) => $"replies-{number}";

    public static string NodeSending(uint number) => $"node-{number}-send";

    public static string NodeReceiving(uint number) => $"node-{number}-receive";

    public string PathOf(string name) => UserPath.Resolve(Path.Combine(path, name));

    public async Task<FileCounterStore> OpenAsync(
        string name, CancellationToken cancellation, TimeSpan? patience = null, string? busy = null)
    {
        if (File.Exists(UserPath.Resolve(path)))
        {
            throw new WrongArgumentException($"--state needs a folder, and {path} is a file.");
        }

        string file = Path.Combine(path, name + ".counters");
        try
        {
            FileCounterStore store = await FileLocks.WaitAsync(
                () => new FileCounterStore(file), busy ?? $"{file} is in use by another process.",
                patience ?? DefaultPatience, cancellation);
            if (store.IsNew)
            {
                report(new Notice.NewCounters(file));
            }

            return store;
        }
        catch (InvalidDataException error)
        {
            throw new InvalidDataException(
                $"{error.Message} Deleting it starts from zero: a receiver then accepts old frames again, and a sender "
                + "needs the advance command.");
        }
    }
}
