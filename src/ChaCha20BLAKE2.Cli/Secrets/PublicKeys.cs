using System.CommandLine;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>The options that give age identities and recipients. Each may be repeated.</summary>
internal static class PublicKeys
{
    public static readonly Option<string[]> IdentityFile = new("--identity", "-i")
    {
        HelpName = "F",
        Description = "A file of age identities. To encrypt, their public keys are taken",
    };

    public static readonly Option<string[]> Recipient = new("--recipient", "-r")
    {
        HelpName = "KEY",
        Description = "A public key to encrypt to, age1...; repeat it for several",
    };

    public static readonly Option<string[]> RecipientsFile = new("--recipients-file", "-R")
    {
        HelpName = "F",
        Description = "A file of public keys to encrypt to, one to a line",
    };

    // Room for as many post-quantum keys, of 2 KiB each, as a file can be encrypted to.
    private const int MaxKiB = 4096;

    public static FileSecret ReadIdentities(string[] files)
    {
        // One by one first, so that an error names its file.
        TextFile[] texts = Array.ConvertAll(files, file => SecretText.FromFile(file, "identity", MaxKiB));
        foreach (TextFile text in texts)
        {
            SecretText.Parse(text.Origin, () => FileSecret.FromIdentities(text.Text)).Dispose();
        }

        return FileSecret.FromIdentities(Array.ConvertAll(texts, text => text.Text));
    }

    /// <summary>Everyone that -r and -R name, and the owners of these identities.</summary>
    public static FileSecret ReadRecipients(ParseResult parsed, string[] identityFiles)
    {
        List<string> keys = [];
        string[] given = parsed.GetValue(Recipient) ?? [];
        for (int i = 0; i < given.Length; i++)
        {
            string origin = given.Length > 1 ? $"-r number {i + 1}" : "-r";
            string advice = new NamedInput(given[i]).Exists ? " A file of public keys takes -R." : "";
            Add(SecretText.Parse(origin, () => FileSecret.FromRecipients(given[i]), advice));
        }

        foreach (string file in parsed.GetValue(RecipientsFile) ?? [])
        {
            TextFile text = SecretText.FromFile(file, "recipients", MaxKiB);
            Add(SecretText.Parse(text.Origin, () => FileSecret.FromRecipients(text.Text)));
        }

        if (identityFiles.Length > 0)
        {
            Add(ReadIdentities(identityFiles));
        }

        return FileSecret.FromRecipients([.. keys]);

        void Add(FileSecret some)
        {
            keys.AddRange(some.Recipients);
            some.Dispose();
        }
    }
}
