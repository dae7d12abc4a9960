using ChaCha20BLAKE2.Cli.Terminal;

namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>The OUT of a command line: a path, or a descriptor such as standard output.</summary>
internal sealed class Output
{
    private readonly int? _descriptor;

    public Output(string name)
    {
        Name = name;
        _descriptor = name switch
        {
            "" => throw new UsageException("The name of the output is empty."),
            "-" or "/dev/stdout" => StandardStreams.Output,
            _ => UserPath.DescriptorNamedBy(name),
        };
        Identity = _descriptor is { } open ? FileIdentity.Of(StandardStreams.HandleOf(open)) : FileIdentity.Of(name);
    }

    public string Name { get; }

    public FileIdentity Identity { get; }

    /// <summary>Whether writing would replace something. What the shell has opened is its own business.</summary>
    public bool Exists => _descriptor is null && Identity.HoldsData;

    public bool IsTerminal => _descriptor == StandardStreams.Output ? !Console.IsOutputRedirected : NamesTerminal;

    private bool NamesTerminal => Identity.Type == FileType.CharacterDevice
        && (OperatingSystem.IsWindows() ? Identity.Name is "CON" or "CONOUT$" : UnixTerminal.IsTerminal(Name));

    /// <summary>For a descriptor only.</summary>
    public Stream OpenDescriptor() => Guard(StandardStreams.OpenOutput(_descriptor!.Value));

    /// <summary>Writes it. A file appears whole, once the work has returned, or not at all.</summary>
    /// <returns>The folder that still has to be flushed, if there is one.</returns>
    public string? Write(bool overwrite, bool ownerOnly, Action<Stream> work, bool isBulk = false)
    {
        using OutputFile? file = _descriptor is null ? new(Name, overwrite, ownerOnly, Interruption.Token) : null;
        work(file is null ? OpenDescriptor() : Guard(file.Stream));
        return file?.Place(isBulk: isBulk);
    }

    private Stream Guard(Stream stream)
    {
        if (!IsTerminal)
        {
            return Pipes.Enlarge((HandleStream)stream);
        }

        // Only Console knows how to write text to a Windows console.
        return new TerminalText(
            OperatingSystem.IsWindows() && _descriptor is not null ? Console.Out : new StreamWriter(stream));
    }
}
