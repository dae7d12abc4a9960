namespace ChaCha20BLAKE2.Cli;

internal static class StandardError
{
    /// <summary>Writes one line, with control characters spelled out and anything like a key hidden.</summary>
    /// <param name="message">It may quote the user's words.</param>
    /// <param name="about">A file to name first. If it exists, its name is no key, even if it is a hash.</param>
    public static void Say(string message, NamedInput? about = null)
    {
        string name = about is null ? "" : $"{about}: ";
        name = about is { Exists: true } ? SafeText.Escape(name) : SafeText.Message(name);
        Console.Error.WriteLine($"chacha20: {name}{SafeText.Message(message)}");
    }
}
