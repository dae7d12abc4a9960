using System.Diagnostics;

namespace ChaChaFrames.Gateway;

internal static class FileLocks
{
    // .NET has no exception type for a locked file, and no way to wait for one.
    private static readonly int Locked =
        OperatingSystem.IsWindows() ? unchecked((int)0x80070020) : UnixFileSystem.WouldBlock;

    /// <summary>Opens something that takes a lock, and tries again while someone else holds that lock.</summary>
    public static async Task<T> WaitAsync<T>(
        Func<T> open, string complaint, TimeSpan patience, CancellationToken cancellation)
    {
        for (var waited = Stopwatch.StartNew(); ; await Task.Delay(20, cancellation))
        {
            try
            {
                return open();
            }
            catch (IOException error) when (error.HResult == Locked)
            {
                if (waited.Elapsed >= patience)
                {
                    throw new IOException(complaint);
                }
            }
        }
    }
}
