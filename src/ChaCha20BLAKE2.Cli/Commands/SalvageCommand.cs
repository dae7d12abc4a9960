using System.CommandLine;
using ChaCha20BLAKE2.Cli.Jobs;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class SalvageCommand
{
    private const string Description =
        "Decrypts what is left of a damaged file: every authentic chunk at its own offset, and zeros for the others.";

    private const string Examples = """
        chacha20 salvage backup.tar.cb2 --key-file my.key -o backup.tar

        It lists what is lost. The output is kept even then, and the exit code is 1.
        """;

    public static Command Create() => new CommandWithExamples("salvage", Description, Examples, Run)
    {
        JobOptions.OneFile("The damaged file; - is standard input"),
        JobOptions.Output,
        JobOptions.Force,
        SecretOptions.Usual.All,
        JobOptions.WithSecret,
    };

    /// <summary>One line for each part of the plaintext that is lost.</summary>
    public static IEnumerable<string> Losses(SalvageReport report) => report.LostRanges
        .Select(range => $"Lost: {range.Length} bytes at offset {range.Offset}")
        .Concat(report.EndIsMissing ? [$"Lost: the end, from offset {report.Length} on"] : []);

    private static int Run(ParseResult parsed)
    {
        if (parsed.GetValue(JobOptions.Output) is null)
        {
            throw new UsageException("salvage needs -o, so that a file with holes is not taken for the original.");
        }

        using var batch = new Batch(parsed);
        FileSecret secret = batch.Secrets.Read();
        return batch.Run(job => Salvage(job, secret), together: false);
    }

    private static void Salvage(Job job, FileSecret secret)
    {
        Output output = job.ChooseOutput(name => name);
        job.ShowProgress(output);
        SalvageReport report = null!;
        job.Write(output, ownerOnly: true, destination =>
            report = EncryptedFile.Salvage(job.Input.Stream, destination, secret, job.Options, Interruption.Token));
        foreach (string loss in Losses(report))
        {
            job.Say(loss);
        }

        if (!report.IsComplete)
        {
            long saved = report.Length - report.LostRanges.Sum(range => range.Length);
            string? cause = report.ReadError is { } failed
                ? $"A read failed, so another try may give more: {failed.Message}"
                : report.Error?.Message;
            throw new InvalidDataException($"Saved {saved} bytes. {cause}");
        }

        if (report.Error is { } harmless)
        {
            job.Say($"Nothing is lost. {harmless.Message}");
        }
    }
}
