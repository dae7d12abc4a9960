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
            return Name switch
            {
                "" => default,
                "-" => FileIdentity.Of(StandardStreams.HandleOf(StandardStreams.Input)),
                _ => FileIdentity.Of(Name),
            };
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
        UsageException.ThrowIf(Name.Length == 0, "A file name is empty.");
        if (!IsStandard && Identify().Type == FileType.Directory)
        {
            throw new IOException($"'{Name}' is a folder, not a file.{folderAdvice}");
        }

        return IsStandard ? StandardStreams.OpenInput() : StandardStreams.OpenInput(Name);
    }

    public override string ToString() => IsStandard ? "standard input" : Name;
}
