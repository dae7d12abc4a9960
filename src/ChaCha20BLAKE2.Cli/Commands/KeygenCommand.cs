using System.CommandLine;
using System.Security.Cryptography;
using System.Text;
using ChaCha20BLAKE2.Cli.Jobs;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class KeygenCommand
{
    private const string Description = "Makes a random key. Without it, the files encrypted under it are lost.";

    private const string Examples = """
        chacha20 keygen -o my.key                          readable by its owner alone; never replaces a file
        chacha20 keygen                                    prints the key
        chacha20 keygen --identity -o me.txt               an age identity; prints its public key
        """;

    public static Command Create()
    {
        var identity = new Option<bool>("--identity") { Description = "Make an age identity, with its public key" };
        var postQuantum = new Option<bool>("--post-quantum")
        {
            Description = "Make an identity for ML-KEM-768 with X25519. age reads its files from version 1.3 on",
        };
        var command = new CommandWithExamples("keygen", Description, Examples)
        {
            JobOptions.Output,
            identity,
            postQuantum,
        };
        command.SetAction(parsed => Run(
            new Output(parsed.GetValue(JobOptions.Output) ?? "-"),
            parsed.GetValue(identity),
            parsed.GetValue(postQuantum)));
        return command;
    }

    private static void Run(Output output, bool isIdentity, bool postQuantum)
    {
        if (output.Exists)
        {
            throw new UsageException($"'{output.Name}' already exists, and keygen never replaces a file.");
        }

        OpenSsl.Require();
        string? recipient = null;
        Action<Stream> write = isIdentity || postQuantum ? to => recipient = WriteIdentity(to, postQuantum) : WriteKey;
        UnixFileSystem.FlushFolder(output.Write(overwrite: false, ownerOnly: true, write));
        if (recipient is not null && !output.IsTerminal)
        {
            Console.Error.WriteLine($"Public key: {recipient}");
        }
    }

    /// <summary>Writes the three lines that age-keygen writes, and returns the public key.</summary>
    private static string WriteIdentity(Stream stream, bool postQuantum)
    {
        string identity = FileSecret.GenerateIdentity(postQuantum);
        using var secret = FileSecret.FromIdentities(identity);
        byte[] text = Encoding.UTF8.GetBytes(
            $"# created: {DateTime.UtcNow:s}Z\n# public key: {secret.Recipients[0]}\n{identity}\n");
        try
        {
            stream.Write(text);
            return secret.Recipients[0];
        }
        finally
        {
            CryptographicOperations.ZeroMemory(text);
        }
    }

    private static void WriteKey(Stream stream)
    {
        Span<byte> key = stackalloc byte[FileSecret.KeySize];
        Span<byte> line = stackalloc byte[(2 * FileSecret.KeySize) + 1];
        try
        {
            RandomNumberGenerator.Fill(key);
            Convert.TryToHexStringLower(key, line, out int digits);
            line[digits] = (byte)'\n';
            stream.Write(line);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(key);
            CryptographicOperations.ZeroMemory(line);
        }
    }
}
