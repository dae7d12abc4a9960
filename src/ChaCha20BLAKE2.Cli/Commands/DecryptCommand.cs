using System.CommandLine;
using ChaCha20BLAKE2.Cli.Jobs;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class DecryptCommand
{
    private const string Description = "Decrypts each FILE, by default into FILE without its .cb2 or .age.";

    private const string Examples = """
        chacha20 decrypt report.pdf.cb2                    asks for the passphrase, writes report.pdf
        chacha20 decrypt *.age -i ~/.ssh/id_ed25519 --output-dir restored
        chacha20 decrypt video.cb2 --key-file my.key --offset 1000000 --length 4096 -o part
        chacha20 decrypt photos.tar.cb2 --key-file my.key -o - | tar x

        A pipe gets each chunk once it is checked, and a later chunk may still fail: test the exit code.
        """;

    public static Command Create() => new CommandWithExamples("decrypt", Description, Examples, Run)
    {
        JobOptions.File("The files to decrypt. With none, or as -, standard input", ArgumentArity.ZeroOrMore),
        JobOptions.Output,
        OutputFolder.Option,
        JobOptions.Force,
        SecretOptions.Usual.All,
        JobOptions.Offset,
        JobOptions.Length,
        JobOptions.WithSecret,
    };

    private static int Run(ParseResult parsed)
    {
        OutputFolder.Check(parsed, WithoutExtension);
        using var batch = new Batch(parsed);
        FileSecret secret = batch.Secrets.Read();
        return batch.Run(job => Decrypt(job, secret), together: true);
    }

    private static void Decrypt(Job job, FileSecret secret)
    {
        Output output = job.ChooseOutput(WithoutExtension);
        job.ShowProgress(output);
        job.Write(output, ownerOnly: true, secret, EncryptedFile.Decrypt, EncryptedFile.DecryptAsync);
    }

    private static string WithoutExtension(string path)
    {
        string extension = Path.GetExtension(path);
        bool isOurs = FormatChoice.Extensions.Contains(extension, StringComparer.OrdinalIgnoreCase);
        UsageException.ThrowIf(
            !isOurs || Path.GetFileNameWithoutExtension(path) is "" or "-",
            $"'{path}' is not named NAME.cb2 or NAME.age, so name the output with -o.");
        return path[..^extension.Length];
    }
}
