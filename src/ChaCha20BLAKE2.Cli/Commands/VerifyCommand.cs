using System.CommandLine;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class VerifyCommand
{
    private const string Examples = "chacha20 verify backup.tar.cb2 --key-file my.key && rm backup.tar";

    public static Command Create()
    {
        var command = new CommandWithExamples("verify", "Checks every chunk of a file, and writes nothing.", Examples)
        {
            JobOptions.File("The file to check; - is standard input"),
            SecretOptions.Usual.KeyFile,
            SecretOptions.Usual.PassphraseFile,
            JobOptions.Context,
            JobOptions.Threads,
            JobOptions.MaxPasses,
            JobOptions.MaxMemory,
        };
        command.SetAction(parsed =>
        {
            long length = 0;
            Job.Run(parsed, job => length = Verify(job));
            Console.WriteLine($"OK: {length} bytes, all authentic");
        });
        return command;
    }

    private static long Verify(Job job)
    {
        using FileSecret secret = job.ReadSecret();
        job.ShowDecryptingProgress();
        return EncryptedFile.Verify(job.Input.Stream, secret, job.Options, Interruption.Token);
    }
}
