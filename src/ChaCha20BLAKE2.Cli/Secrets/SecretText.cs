namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>Where the text of a secret comes from. No error quotes it.</summary>
internal static class SecretText
{
    /// <summary>Reads a path, or for - standard input. The kind is what it holds, such as "key".</summary>
    public static TextFile FromFile(string name, string kind, int maxKiB = 4)
    {
        try
        {
            using Stream file = new NamedInput(name).Open();
            return TextFile.Read(file, OriginOf(name, kind), maxKiB);
        }
        catch (IOException exception) when (kind == "passphrase"
            && exception is FileNotFoundException or DirectoryNotFoundException or PathTooLongException)
        {
            // The name may be the passphrase itself, given by mistake.
            throw new IOException("The passphrase file does not exist. The option takes a file's name.");
        }
    }

    public static string OriginOf(string name, string kind) =>
        name == "-" ? $"The {kind} on standard input" : $"The {kind} file '{name}'";

    public static string PassphraseIn(TextFile text)
    {
        string line = text.FirstLine();
        if (line.Length == 0)
        {
            throw new InvalidDataException($"{text.Origin} is empty in its first line.");
        }

        return line;
    }

    public static TextFile FromVariable(string name, string option)
    {
        // The name may be the secret itself, given by mistake.
        string origin = $"The variable that {option} names";
        string text = name.Length == 0 ? "" : Environment.GetEnvironmentVariable(name) ?? "";
        UsageException.ThrowIf(text.Length == 0, $"{origin} is not set, or is empty. Give its name, without $.");
        return new(origin, OperatingSystem.IsWindows() ? text : text.Replace('\uFFFD', TextFile.Invalid));
    }

    /// <summary>Lets the library parse a text, and puts its origin before an error.</summary>
    public static T Parse<T>(string origin, Func<T> parse, string advice = "")
    {
        try
        {
            return parse();
        }
        catch (Exception exception) when (exception is FormatException or EncryptedFileException)
        {
            throw new InvalidDataException($"{origin}: {exception.Message}{advice}", exception);
        }
    }
}
