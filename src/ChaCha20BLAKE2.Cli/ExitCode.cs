namespace ChaCha20BLAKE2.Cli;

internal static class ExitCode
{
    /// <summary>The data or the secret is wrong.</summary>
    public const int WrongData = 1;

    public const int Usage = 2;

    public const int InputOutput = 3;

    /// <summary>What a shell reports for a process that Ctrl-C ended.</summary>
    public const int Interrupted = 130;
}
