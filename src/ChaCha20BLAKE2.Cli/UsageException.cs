namespace ChaCha20BLAKE2.Cli;

/// <summary>A mistake that another command line would mend.</summary>
internal sealed class UsageException(string message) : Exception(message)
{
    public static UsageException OutputIsInput() => new("The output is the input. Write to another file.");

    public static UsageException SecretIsInput() => new("The secret and the data cannot come from the same file.");
}
