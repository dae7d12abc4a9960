namespace ChaCha20BLAKE2.Cli;

/// <summary>
/// The kernels are compiled at run time, for the CPU at hand. A throwaway job has that done on a second core while
/// the first parses the command line, which saves about 20 ms.
/// </summary>
internal static class WarmUp
{
    private const int EnoughForTheWidestKernels = 256 << 10;

    public static void StartFor(string[] args)
    {
        if (args is ["encrypt" or "decrypt" or "verify", ..] && Environment.ProcessorCount > 1)
        {
            new Thread(Run) { IsBackground = true }.Start();
        }
    }

    private static void Run()
    {
        using var key = FileSecret.FromKey(new byte[FileSecret.KeySize]);
        EncryptedFile.Encrypt(new MemoryStream(new byte[EnoughForTheWidestKernels]), Stream.Null, key);
    }
}
