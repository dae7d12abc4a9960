using System.Diagnostics.CodeAnalysis;

namespace ChaCha20BLAKE2.Cli;

/// <summary>A mistake that another command line would mend.</summary>
internal sealed class UsageException(string message) : Exception(message)
{
    public const string OutputIsInput = "The output is the input. Write to another file.";
    public const string SecretIsInput = "The secret and the data cannot come from the same file.";

    public static void ThrowIf([DoesNotReturnIf(true)] bool isMistake, string message)
    {
        if (isMistake)
        {
            throw new UsageException(message);
        }
    }
}
