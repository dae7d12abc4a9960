using System.CommandLine;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class EncryptCommand
{
    public const string Extension = ".cb2";

    private const string Examples = """
        chacha20 encrypt report.pdf                        asks for a passphrase, writes report.pdf.cb2
        chacha20 encrypt report.pdf --key-file my.key
        tar c photos | chacha20 encrypt --key-file my.key -o photos.tar.cb2
        """;

    public static Command Create()
    {
        var command = new CommandWithExamples("encrypt", "Encrypts a file, by default into FILE.cb2.", Examples)
        {
            JobOptions.File("The file to encrypt. Without it, or as -, standard input", optional: true),
            JobOptions.Output,
            SecretOptions.Usual.KeyFile,
            SecretOptions.Usual.PassphraseFile,
            JobOptions.Context,
            JobOptions.Force,
            JobOptions.Threads,
            JobOptions.Passes,
            JobOptions.Memory,
            JobOptions.MaxPasses,
            JobOptions.MaxMemory,
        };
        command.SetAction(parsed => Job.Run(parsed, Run));
        return command;
    }

    private static void Run(Job job)
    {
        Output output = job.ChooseOutput(name => name + Extension);
        if (output.IsTerminal)
        {
            throw new UsageException("Ciphertext is not written to a terminal. Name a file with -o, or redirect it.");
        }

        using FileSecret secret = job.ReadNewSecret(SecretOptions.Usual);
        job.ShowEncryptingProgress();
        Stream source = job.Input.Stream.CanSeek ? job.Input.Stream : new InterruptiblePipe(job.Input.Stream);
        _ = output.Path is { } path
            ? EncryptedFile.Encrypt(source, path, secret, job.Options, Interruption.Token)
            : EncryptedFile.Encrypt(source, output.OpenStandard(), secret, job.Options, Interruption.Token);
    }
}
