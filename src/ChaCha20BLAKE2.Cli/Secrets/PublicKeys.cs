using System.CommandLine;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>The options that give identities and recipients, which may be repeated.</summary>
internal static class PublicKeys
{
    /// <summary>Room for as many post-quantum keys, of 2 KiB each, as a file can be encrypted to.</summary>
    public const int MaxKiB = 4096;

    public static readonly Option<string[]> IdentityFile = new("--identity", "-i")
    {
        HelpName = "F",
        Description = "A file of age identities or an SSH private key. To encrypt, their public keys are taken",
    };

    public static readonly Option<string> IdentityPassphraseFile = new("--identity-passphrase-file")
    {
        HelpName = "F",
        Description = "A file whose first line opens a protected identity, in place of the prompt",
    };

    public static readonly Option<string[]> Recipient = new("--recipient", "-r")
    {
        HelpName = "KEY",
        Description = "A public key to encrypt to, age1... or ssh-ed25519 ...; repeat it for several",
    };

    public static readonly Option<string[]> RecipientsFile = new("--recipients-file", "-R")
    {
        HelpName = "F",
        Description = "A file of public keys to encrypt to, one to a line, as in authorized_keys",
    };

    /// <summary>Everyone that -r and -R name.</summary>
    public static IEnumerable<FileSecret> ReadRecipients(ParseResult parsed)
    {
        string[] given = parsed.GetValue(Recipient) ?? [];
        foreach ((int index, string key) in given.Index())
        {
            string origin = given.Length > 1 ? $"-r number {index + 1}" : "-r";
            string advice = new NamedInput(key).Exists ? " A file of public keys takes -R." : "";
            yield return SecretText.Parse(origin, () => FileSecret.FromRecipients(key), advice);
        }

        foreach (string file in parsed.GetValue(RecipientsFile) ?? [])
        {
            TextFile text = SecretText.FromFile(file, "recipients", MaxKiB);
            yield return SecretText.Parse(text.Origin, () => FileSecret.FromRecipients(text.Text));
        }
    }
}
