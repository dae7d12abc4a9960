namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>One FILE of a command line, opened.</summary>
internal sealed class Input : IDisposable
{
    private readonly FileStamp _whenOpened;

    public Input(NamedInput name, string folderAdvice)
    {
        Stream stream = name.Open(folderAdvice);
        Name = name;
        Identity = FileIdentity.Of(stream);
        Stream = stream.CanSeek ? stream : new PipeInput(stream);
        _whenOpened = Stamp();
    }

    public NamedInput Name { get; }

    public Stream Stream { get; }

    public FileIdentity Identity { get; }

    /// <summary>The bytes left to read, if that is known.</summary>
    public long? Length => Stream.CanSeek && Identity.Type == FileType.Regular ? Stream.Length - Stream.Position : null;

    /// <summary>Whether it is a file that was written to since it was opened.</summary>
    public bool HasChanged => Stamp() != _whenOpened;

    /// <summary>The header, if the input can be read twice.</summary>
    public EncryptedFileHeader? PeekHeader()
    {
        if (!Stream.CanSeek)
        {
            return null;
        }

        long start = Stream.Position;
        var header = EncryptedFileHeader.Read(Stream);
        Stream.Position = start;
        return header;
    }

    public void Dispose() => Stream.Dispose();

    private FileStamp Stamp() =>
        Stream is FileStream file && Identity.Type == FileType.Regular ? FileStamp.Of(file.SafeFileHandle) : default;
}
