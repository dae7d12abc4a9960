namespace ChaCha20BLAKE2.Cli.Terminal;

/// <summary>Asks on the terminal itself, so that standard input and output stay free for data.</summary>
internal static class HiddenPrompt
{
    /// <summary>Reads a line without showing it. The alternative is what to do without a terminal.</summary>
    public static string Ask(string prompt, string alternative)
    {
        string? line =
            OperatingSystem.IsWindows() ? WindowsTerminal.ReadHidden(prompt) : UnixTerminal.ReadHidden(prompt);
        UsageException.ThrowIf(line is null, $"There is no terminal to ask on. {alternative}");
        return line;
    }
}
