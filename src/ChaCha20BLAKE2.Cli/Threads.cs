namespace ChaCha20BLAKE2.Cli;

internal static class Threads
{
    // The usual 8 MiB would soon use up a limit on address space.
    private const int StackSize = 512 * 1024;

    /// <summary>Whether the system has room for .NET's pool, which aborts the process if it is refused one.</summary>
    public static bool HasRoomForPool()
    {
        using var release = new ManualResetEventSlim();
        Thread?[] trial = [.. Enumerable.Range(0, Environment.ProcessorCount + 3).Select(_ => TryStart(release.Wait))];
        release.Set();
        Array.ForEach(trial, thread => thread?.Join());
        return !trial.Contains(null);
    }

    /// <summary>Null if the system allows no more threads.</summary>
    public static Thread? TryStart(ThreadStart work)
    {
        try
        {
            var thread = new Thread(work, StackSize) { IsBackground = true };
            thread.Start();
            return thread;
        }
        catch (Exception exception) when (exception is OutOfMemoryException or ThreadStartException)
        {
            return null;
        }
    }
}
