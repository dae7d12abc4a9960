using System.CommandLine;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class DecryptCommand
{
    private const string Description = "Decrypts a file, by default into FILE without its .cb2.";

    private const string Examples = """
        chacha20 decrypt report.pdf.cb2                    asks for the passphrase, writes report.pdf
        chacha20 decrypt video.cb2 --key-file my.key --offset 1000000 --length 4096 -o part
        chacha20 decrypt photos.tar.cb2 --key-file my.key -o - | tar x

        A pipe gets each chunk once it is checked, and a later chunk may still fail: test the exit code.
        """;

    public static Command Create()
    {
        var command = new CommandWithExamples("decrypt", Description, Examples)
        {
            JobOptions.File("The file to decrypt. Without it, or as -, standard input", optional: true),
            JobOptions.Output,
            SecretOptions.Usual.KeyFile,
            SecretOptions.Usual.PassphraseFile,
            JobOptions.Context,
            JobOptions.Force,
            JobOptions.Threads,
            JobOptions.Offset,
            JobOptions.Length,
            JobOptions.MaxPasses,
            JobOptions.MaxMemory,
        };
        command.SetAction(parsed => Job.Run(parsed, Run));
        return command;
    }

    private static void Run(Job job)
    {
        Output output = job.ChooseOutput(WithoutExtension);
        using FileSecret secret = job.ReadSecret();
        if (!output.IsTerminal)
        {
            job.ShowDecryptingProgress();
        }

        _ = output.Path is { } path
            ? EncryptedFile.Decrypt(job.Input.Stream, path, secret, job.Options, Interruption.Token)
            : EncryptedFile.Decrypt(job.Input.Stream, output.OpenStandard(), secret, job.Options, Interruption.Token);
    }

    private static string WithoutExtension(string path) =>
        path.EndsWith(EncryptCommand.Extension, StringComparison.OrdinalIgnoreCase)
        && Path.GetFileNameWithoutExtension(path) is not ("" or "-")
            ? path[..^EncryptCommand.Extension.Length]
            : throw new UsageException($"'{path}' is not named NAME.cb2, so name the output with -o.");
}
