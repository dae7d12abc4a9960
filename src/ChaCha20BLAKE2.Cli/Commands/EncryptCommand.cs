using System.CommandLine;
using ChaCha20BLAKE2.Cli.Jobs;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class EncryptCommand
{
    private const string Description = "Encrypts each FILE, by default into FILE.cb2, or for public keys FILE.age.";

    private const string Examples = """
        chacha20 encrypt report.pdf                        asks for a passphrase, writes report.pdf.cb2
        chacha20 encrypt report.pdf --key-file my.key
        chacha20 encrypt *.pdf -r age1... -R colleagues.txt
        tar c photos | chacha20 encrypt --key-file my.key -o photos.tar.cb2
        """;

    public static Command Create() => new CommandWithExamples("encrypt", Description, Examples, Run)
    {
        JobOptions.File("The files to encrypt. With none, or as -, standard input", ArgumentArity.ZeroOrMore),
        JobOptions.Output,
        OutputFolder.Option,
        JobOptions.Force,
        SecretOptions.Encrypting.All,
        JobOptions.WithNewSecret,
        JobOptions.WithSecret,
    };

    private static int Run(ParseResult parsed)
    {
        string extension =
            FormatChoice.ExtensionOf(FormatChoice.Choose(parsed, SecretOptions.Encrypting, EncryptedFileFormat.Cb2));
        OutputFolder.Check(parsed, name => name + extension);
        using var batch = new Batch(parsed) { FolderAdvice = folder => TarLine(folder, extension) };
        FileSecret secret = batch.Secrets.ReadNew(SecretOptions.Encrypting);
        return batch.Run(job => Encrypt(job, secret, extension), together: true);
    }

    private static void Encrypt(Job job, FileSecret secret, string extension)
    {
        Output output = job.ChooseOutput(name => name + extension);
        if (output.IsTerminal && !job.Options.Armor)
        {
            throw new UsageException(
                "Ciphertext is not written to a terminal. Name a file with -o, redirect it, or add --armor.");
        }

        job.ShowProgress(output);
        (job.Input.Stream as PipeInput)?.DoubtsTheEnd = true;
        job.Write(output, ownerOnly: false, secret, EncryptedFile.Encrypt, EncryptedFile.EncryptAsync);
        if (job.Input.HasChanged)
        {
            job.Say("Warning: the file changed while it was read. What was encrypted may be a part of it, or a mix " +
                "of old and new.");
        }
    }

    private static string TarLine(string folder, string extension)
    {
        folder = Path.TrimEndingDirectorySeparator(folder);
        string archive = Path.GetFileName(folder) is "" or "." or ".." ? "../archive" : folder;
        string output = Quote($"{archive}.tar{extension}");
        return $" Archive it, and add your options: tar cf - {Quote(folder)} | chacha20 encrypt -o {output}";

        static string Quote(string word) => word.All(c => char.IsLetterOrDigit(c) || c is '.' or '/' or '_' or '-')
            ? word
            : $"'{word.Replace("'", @"'\''", StringComparison.Ordinal)}'";
    }
}
