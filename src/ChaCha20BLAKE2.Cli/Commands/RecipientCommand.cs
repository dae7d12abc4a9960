using System.CommandLine;
using ChaCha20BLAKE2.Cli.Jobs;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli.Commands;

internal static class RecipientCommand
{
    private const string Description = "Prints the public key of each identity in a file.";

    private const string Examples = "chacha20 recipient me.txt >> recipients.txt";

    public static Command Create() => new CommandWithExamples("recipient", Description, Examples, Run)
    {
        JobOptions.OneFile("A file of age identities or an SSH private key; - is standard input"),
        PublicKeys.IdentityPassphraseFile,
    };

    private static int Run(ParseResult parsed)
    {
        OpenSsl.Require();
        using FileSecret identities = new IdentityFiles(parsed, new Prompts()).Read(JobOptions.Files(parsed)[0].Name);
        Console.WriteLine(string.Join(Environment.NewLine, identities.Recipients));
        return 0;
    }
}
