using System.CommandLine;
using ChaCha20BLAKE2.Cli.Jobs;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class RekeyCommand
{
    private const string Description = "Puts each FILE under a new key, passphrase or public keys, and keeps its name.";

    private const string Examples = """
        chacha20 rekey report.pdf.cb2                      asks for the old passphrase, then a new one
        chacha20 rekey report.pdf.cb2 --key-file old.key --new-key-file new.key
        chacha20 rekey *.age -i me.txt -R recipients.txt

        From cb2 to cb2 only the header changes: without --reencrypt, whoever opened the old file can read the new one.
        """;

    public static Command Create() => new CommandWithExamples("rekey", Description, Examples, Run)
    {
        JobOptions.File("The files to replace", ArgumentArity.OneOrMore),
        SecretOptions.Usual.All,
        SecretOptions.New.All,
        JobOptions.Reencrypt,
        JobOptions.WithNewSecret,
        JobOptions.WithSecret,
    };

    private static int Run(ParseResult parsed)
    {
        using var batch = new Batch(parsed);
        FormatChoice.Choose(parsed, SecretOptions.New, usual: null);
        FileSecret secret = batch.Secrets.Read();
        FileSecret newSecret = batch.Secrets.ReadNew(SecretOptions.New);
        return batch.Run(job => Rekey(job, parsed, secret, newSecret), together: true);
    }

    private static void Rekey(Job job, ParseResult parsed, FileSecret secret, FileSecret newSecret)
    {
        if (job.Input.Name.IsStandard)
        {
            throw new UsageException("rekey replaces a file, and cannot read standard input.");
        }

        // A new passphrase keeps each file's format, so only the header tells which options apply.
        if (newSecret.Kind == FileSecretKind.Passphrase && job.Input.Identity.Type == FileType.Regular)
        {
            FormatChoice.Choose(parsed, SecretOptions.New, EncryptedFileHeader.Read(job.Input.Stream).Format);
        }

        job.ShowProgress();

        // Windows does not rename over a file that is open.
        job.Input.Dispose();
        EncryptedFile.Rekey(job.Input.Name.Name, secret, newSecret, job.Options, Interruption.Token);
    }
}
