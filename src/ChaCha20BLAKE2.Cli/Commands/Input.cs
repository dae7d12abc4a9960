using System.CommandLine;
using Microsoft.Win32.SafeHandles;

namespace ChaCha20BLAKE2.Cli.Commands;

/// <summary>The FILE of a command line, opened.</summary>
internal sealed class Input : IDisposable
{
    public Input(ParseResult parsed)
    {
        string? name = parsed.GetValue<string>("FILE");

        // The parser takes any word that it does not know for the file.
        if (name is ['-', _, ..] && !parsed.Tokens.Any(token => token.Value == "--"))
        {
            throw new UsageException($"There is no option '{name}'. For a file of that name, write './{name}'.");
        }

        Path = name == "-" ? null : name;
        Stream = Path is not null ? InputFile.Open(Path)
            : OperatingSystem.IsWindows() ? Console.OpenStandardInput()
            : new FileStream(StandardHandle, FileAccess.Read, bufferSize: 0);
        Identity = FileIdentity.Of(Stream);
    }

    public static SafeFileHandle StandardHandle => new(0, ownsHandle: false);

    /// <summary>Null for standard input.</summary>
    public string? Path { get; }

    public Stream Stream { get; }

    public FileIdentity Identity { get; }

    /// <summary>The bytes left to read, if that is known.</summary>
    public long? Length => Stream.CanSeek && Identity.Type == FileType.Regular ? Stream.Length - Stream.Position : null;

    public void Dispose() => Stream.Dispose();
}
