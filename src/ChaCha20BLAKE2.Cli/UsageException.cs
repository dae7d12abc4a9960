namespace ChaCha20BLAKE2.Cli;

/// <summary>A mistake that another command line would mend.</summary>
internal sealed class UsageException(string message) : Exception(message);
