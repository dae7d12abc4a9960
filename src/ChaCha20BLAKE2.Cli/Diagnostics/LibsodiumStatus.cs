namespace ChaCha20BLAKE2.Cli.Diagnostics;

internal static class LibsodiumStatus
{
    /// <summary>Why the native library cannot load here, or null if it can.</summary>
    public static string? Problem()
    {
        try
        {
            XChaCha20BLAKE2b.Create(new byte[XChaCha20BLAKE2b.KeySize], backend: Backend.Libsodium).Dispose();
            return null;
        }
        catch (PlatformNotSupportedException exception)
        {
            return exception.Message;
        }
    }
}
