using System.CommandLine;
using ChaCha20BLAKE2.Cli.Jobs;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class VerifyCommand
{
    private const string Description = "Checks every chunk of each FILE, and lists what is damaged.";

    private const string Examples = "chacha20 verify backup.tar.cb2 --key-file my.key && rm backup.tar";

    public static Command Create() => new CommandWithExamples("verify", Description, Examples, Run)
    {
        JobOptions.File("The files to check; - is standard input", ArgumentArity.OneOrMore),
        SecretOptions.Usual.All,
        JobOptions.WithSecret,
    };

    private static int Run(ParseResult parsed)
    {
        using var batch = new Batch(parsed);
        FileSecret secret = batch.Secrets.Read();
        return batch.Run(job => Verify(job, secret), together: false);
    }

    private static void Verify(Job job, FileSecret secret)
    {
        job.ShowProgress();
        SalvageReport report =
            EncryptedFile.Salvage(job.Input.Stream, Stream.Null, secret, job.Options, Interruption.Token);
        job.EndProgress();
        foreach (string loss in SalvageCommand.Losses(report))
        {
            Console.WriteLine(job.Label + loss);
        }

        // A disk that failed says nothing about the file, and has an exit code of its own.
        if ((report.ReadError ?? (Exception?)report.Error) is { } error)
        {
            throw error;
        }

        Console.WriteLine($"{job.Label}OK: {report.Length} bytes, all authentic");
    }
}
