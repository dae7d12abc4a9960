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
        using var batch = new Batch(parsed, replacesFiles: true);
        FormatChoice.Choose(parsed, SecretOptions.New, usual: null);
        FileSecret secret = batch.Secrets.Read();
        FileSecret newSecret = batch.Secrets.ReadNew(SecretOptions.New);
        return batch.Run(job => Rekey(job, batch, secret, newSecret), together: true);
    }

    private static void Rekey(Job job, Batch batch, FileSecret secret, FileSecret newSecret)
    {
        // A new passphrase keeps each file's format, so only the header tells which options apply.
        EncryptedFileHeader? old = job.Input.PeekHeader();
        FormatChoice.Choose(batch.Parsed, SecretOptions.New, old?.Format);
        job.ShowProgress();

        // Windows does not rename over a file that is open.
        job.Input.Dispose();
        string path = job.Input.Name.Name;
        job.Replace(path, () => EncryptedFile.Rekey(path, secret, newSecret, job.Options, Interruption.Token));
        if (old?.SecretKind == FileSecretKind.PublicKey)
        {
            TellWhoIsLeftOut(job, old, batch.Secrets.Identities, newSecret.Recipients);
        }
    }

    private static void TellWhoIsLeftOut(
        Job job, EncryptedFileHeader old, IdentityFiles own, IReadOnlyList<string> recipients)
    {
        // rage adds a stanza for nobody, to keep readers tolerant.
        int before = old.RecipientTypes.Count(type => !type.EndsWith("-grease", StringComparison.Ordinal));
        bool shutsMeOut = recipients.Count > 0 && !own.AreAmong(recipients);
        if (shutsMeOut || before > Math.Max(1, recipients.Count))
        {
            job.Say($"It had {before} recipient{(before == 1 ? "" : "s")}, and now has {recipients.Count}." +
                (shutsMeOut ? " The identity that opened it is not among them." : ""));
        }
    }
}
