using ChaCha20BLAKE2.Cli.Secrets;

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

    public bool IsTerminal => _descriptor == StandardStreams.Output
        ? !Console.IsOutputRedirected
        : OperatingSystem.IsWindows() ? WindowsTerminal.IsTerminal(Name)
        : Identity.Type == FileType.CharacterDevice && UnixTerminal.IsTerminal(Name);

    /// <summary>For a descriptor only.</summary>
    public Stream OpenDescriptor()
    {
        Pipes.Enlarge(StandardStreams.HandleOf(_descriptor!.Value), Identity);
        return Guard(StandardStreams.OpenOutput(_descriptor.Value));
    }

    /// <summary>Writes it. A file appears whole, once the work has returned, or not at all.</summary>
    /// <returns>The folder that still has to be flushed, if there is one.</returns>
    public string? Write(bool overwrite, bool ownerOnly, Action<Stream> work)
    {
        using OutputFile? file = _descriptor is null ? new(Name, overwrite, ownerOnly, Interruption.Token) : null;
        if (file?.Stream is HandleStream direct)
        {
            Pipes.Enlarge(direct.Handle, Identity);
        }

        work(file is null ? OpenDescriptor() : Guard(file.Stream));
        return file?.Place();
    }

    // Only Console knows how to write text to a Windows console.
    private Stream Guard(Stream stream) => !IsTerminal ? stream
        : new TerminalText(
            OperatingSystem.IsWindows() && _descriptor is not null ? Console.Out : new StreamWriter(stream));
}
