namespace ChaChaFrames.Gateway;

internal static class Jobs
{
    /// <summary>
    /// Runs jobs side by side until one ends or the token is cancelled, then stops the rest and waits for them. A job's
    /// failure is thrown; cancellation is a normal end.
    /// </summary>
    public static async Task RunTogetherAsync(
        CancellationToken cancellation, params Func<CancellationToken, Task>[] jobs)
    {
        using var stop = CancellationTokenSource.CreateLinkedTokenSource(cancellation);
        Task[] running = [.. jobs.Select(job => Task.Run(() => job(stop.Token), CancellationToken.None))];
        await Task.WhenAny(running);
        await stop.CancelAsync();
        try
        {
            await Task.WhenAll(running);
        }
        catch (OperationCanceledException)
        {
            // WhenAll reports cancellation only if no job failed.
        }
    }
}
