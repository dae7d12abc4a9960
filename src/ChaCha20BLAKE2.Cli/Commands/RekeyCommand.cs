using System.CommandLine;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class RekeyCommand
{
    private const string Description = "Puts a file under a new key or passphrase, without decrypting its chunks.";

    private const string Examples = """
        chacha20 rekey report.pdf.cb2                      asks for the old passphrase, then a new one
        chacha20 rekey report.pdf.cb2 --key-file old.key --new-key-file new.key

        This does not revoke: whoever could open the old file can still read the new one.
        """;

    public static Command Create()
    {
        var command = new CommandWithExamples("rekey", Description, Examples)
        {
            JobOptions.File("The file to replace"),
            SecretOptions.Usual.KeyFile,
            SecretOptions.Usual.PassphraseFile,
            SecretOptions.New.KeyFile,
            SecretOptions.New.PassphraseFile,
            JobOptions.Context,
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
        string path = job.Input.Path
            ?? throw new UsageException("rekey replaces a file, and cannot read standard input.");
        using FileSecret secret = job.ReadSecret();
        using FileSecret newSecret = job.ReadNewSecret(SecretOptions.New);
        job.ShowDecryptingProgress();

        // Windows does not rename over a file that is open.
        job.Input.Dispose();
        EncryptedFile.Rekey(path, secret, newSecret, job.Options, Interruption.Token);
    }
}
