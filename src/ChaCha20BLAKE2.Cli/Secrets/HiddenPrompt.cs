namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>Asks on the terminal itself, so that standard input and output stay free for data.</summary>
internal static class HiddenPrompt
{
    /// <summary>Reads a line without showing it.</summary>
    /// <param name="prompt">The question.</param>
    /// <param name="alternative">What to do instead if there is no terminal, such as "Use --key-file."</param>
    public static string Ask(string prompt, string alternative) =>
        (OperatingSystem.IsWindows() ? WindowsTerminal.ReadHidden(prompt) : UnixTerminal.ReadHidden(prompt))
        ?? throw new UsageException($"There is no terminal to ask on. {alternative}");
}
