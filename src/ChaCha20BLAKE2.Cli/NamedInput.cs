namespace ChaCha20BLAKE2.Cli;

/// <summary>The name of something to read, as on a command line: a path, or - for standard input.</summary>
internal readonly record struct NamedInput(string Name)
{
    public bool IsStandard => Name == "-";

    public bool Exists => Identify().Type != FileType.Missing;

    /// <summary>The default if there is nothing of this name, which <see cref="Open"/> will report.</summary>
    public FileIdentity Identify()
    {
        try
        {
            return IsStandard ? FileIdentity.Of(StandardStreams.HandleOf(StandardStreams.Input))
                : Name.Length == 0 ? default
                : FileIdentity.Of(Name);
        }
        catch (IOException)
        {
            return default;
        }
    }

    /// <summary>Whether both are one file. Two readers of one pipe would each get a part.</summary>
    public bool Competes(NamedInput other) =>
        (IsStandard && other.IsStandard) || Identify().CollidesWith(other.Identify());

    /// <summary>Opens it unbuffered, with plain words for the usual mistakes.</summary>
    /// <param name="folderAdvice">What to add if it is a folder.</param>
    public Stream Open(string folderAdvice = "")
    {
        try
        {
            return IsStandard ? StandardStreams.OpenInput()
                : Name.Length == 0 ? throw new UsageException("A file name is empty.")
                : StandardStreams.OpenInput(Name);
        }
        catch (UnauthorizedAccessException) when (Identify().Type == FileType.Directory)
        {
            throw new IOException($"'{Name}' is a folder, not a file.{folderAdvice}");
        }
    }

    public override string ToString() => IsStandard ? "standard input" : Name;
}
