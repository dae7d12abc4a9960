using System.Diagnostics;

namespace ChaChaFrames.Gateway.Tests;

internal static class Wait
{
    /// <summary>Only a failing test waits this long.</summary>
    public static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

    public static CancellationToken Token => TestContext.Current.CancellationToken;

    public static Task UntilAsync(Func<bool> condition, Func<string> what = null) =>
        UntilAsync(() => Task.FromResult(condition()), what);

    public static async Task UntilAsync(Func<Task<bool>> condition, Func<string> what = null, int pace = 10)
    {
        for (var waited = Stopwatch.StartNew(); !await condition(); await Task.Delay(pace, Token))
        {
            if (waited.Elapsed > Patience)
            {
                Assert.Fail($"Gave up waiting for {what?.Invoke()}");
            }
        }
    }
}
