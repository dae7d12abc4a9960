using System.Text;

namespace ChaCha20BLAKE2.Files.Tests;

/// <summary>The key among the fixtures is from ssh-keygen, and the file to it from age 1.1.1.</summary>
public sealed class SshKeyTests
{
    private static readonly string Private = Encoding.ASCII.GetString(Fixture("ssh-ed25519"));
    private static readonly string Public = Encoding.ASCII.GetString(Fixture("ssh-ed25519.pub"))[..80];

    [Theory]
    [InlineData("{0}", "\n")]
    [InlineData("\uFEFF# mine\r\n{0}\r\n", "\r\n")]
    [InlineData(AgeReference.Identity + "\n  {0}{0}", "\n  ")]
    public void APrivateKeyAsPeopleHaveItOpensWhatAgeWrote(string layout, string lineEnd)
    {
        using var secret = FileSecret.FromIdentities(layout.Replace("{0}", Private.Replace("\n", lineEnd)));

        Assert.Equal("To an SSH key."u8, Decrypt(Fixture("ssh-ed25519.age"), secret));
        Assert.Equal(Public, secret.Recipients[^1]);
    }

    [Theory]
    [InlineData("{0}")]
    [InlineData("{0} ann@storage1 # her laptop\r\n")]
    [InlineData("# team\n\n\t{0}\tcaf\uFFFD \"x\n{0}\n")]
    [InlineData("no-pty\u00A0{0}\u00A0pasted")]
    [InlineData("restrict,from=\"10.0.0.0/8\" {0} ann")]
    [InlineData("command=\"echo \\\"a # b\\\" ssh-rsa AAAA\",no-pty {0}")]
    public void APublicKeyIsFoundAmongOptionsAndComments(string layout) =>
        Assert.Equal([Public], FileSecret.FromRecipients(layout.Replace("{0}", Public)).Recipients);

    [Fact]
    public void SshAndAgeKeysShareAFileButNotWithPostQuantumOnes()
    {
        using var both = FileSecret.FromRecipients($"{Public}\n{AgeReference.Recipient}");
        using var mixed = FileSecret.FromIdentities(Private, AgeReference.PostQuantumIdentity);

        byte[] file = Encrypt([7], both);

        Assert.Equal(["ssh-ed25519", "X25519"], EncryptedFileHeader.Read(new MemoryStream(file)).RecipientTypes);
        Assert.Equal([7], Decrypt(file, FileSecret.FromIdentities(Private)));
        Assert.Equal([7], Decrypt(file, FileSecret.FromIdentities(AgeReference.Identity)));
        Assert.Contains("Post-quantum", Assert.Throws<ArgumentException>(() => Encrypt([], mixed)).Message);
    }

    [Theory]
    [InlineData("ssh-rsa AAAAB3NzaC1yc2EAAAADAQABAAABgQ bob", "is ssh-rsa. That is not supported, but age reads")]
    [InlineData("no-pty ecdsa-sha2-nistp256 AAAAE2VjZHNhLXNoYTItbmlzdHAyNTY", "ECDSA")]
    [InlineData("sk-ssh-ed25519@openssh.com AAAAGnNrLXNzaC1lZDI1NTE5QG9w", "security key")]
    [InlineData("ssh-ed25519-cert-v01@openssh.com AAAAIHNzaC1lZDI1NTE5", "certificate")]
    [InlineData("ssh-ed25519 AAAAC3NzaC1lZDI1NTE5AAAAIAEAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA", "damaged")]
    [InlineData("{0}AAAA", "damaged")]
    [InlineData("ssh-ed25519", "damaged")]
    [InlineData("{0} ann@host{0} bob", "several keys")]
    [InlineData("{0} laptop #2{0} bob", "several keys")]
    [InlineData("{0} " + AgeReference.Recipient, "several keys")]
    [InlineData("age1yubikey1qwt50d05nh5vutpdzmlg5 {0}", "several keys")]
    [InlineData("command=\"unclosed {0}", "other text")]
    [InlineData("---- BEGIN SSH2 PUBLIC KEY ----", "another format")]
    [InlineData("{private}", "secret key")]
    public void NoRecipientIsSkippedAndNoneIsQuoted(string line, string cause)
    {
        string text = $"{Public}\r\n\r\n{line.Replace("{0}", Public).Replace("{private}", Private)}\r\n";

        string message = Assert.Throws<FormatException>(() => FileSecret.FromRecipients(text)).Message;

        Assert.Contains("line 3", message);
        Assert.Contains(cause, message);
        Assert.DoesNotMatch("AAAA|[0-9A-Za-z]{16}", message);
    }

    [Fact]
    public void ALineAfterAPrivateKeyKeepsItsNumber() => Assert.Contains(
        "line 8 of the identity is a public key",
        Assert.Throws<FormatException>(() => FileSecret.FromIdentities(Private + Public)).Message);

    [Fact]
    public void ADamagedPrivateKeyIsRefusedOrIsStillTheSameKey()
    {
        byte[] bytes = Convert.FromBase64String(Private.Split("-----")[2]);
        int refused = 0;
        for (int at = 0; at < bytes.Length; at++)
        {
            Assert.Throws<FormatException>(() => Parse(bytes[..at]));
            try
            {
                Assert.Equal("To an SSH key."u8, Decrypt(Fixture("ssh-ed25519.age"), Parse(Flipped(bytes, at, 3))));
            }
            catch (FormatException exception)
            {
                Assert.DoesNotMatch("[0-9A-Za-z]{16}", exception.Message);
                refused++;
            }
        }

        // The public key and the seed, at least.
        Assert.InRange(refused, 64, bytes.Length);

        static FileSecret Parse(byte[] bytes) =>
            FileSecret.FromIdentities($"{SshKeys.Begin}\n{Convert.ToBase64String(bytes)}\n{SshKeys.End}");
    }

    [Theory]
    [InlineData("ssh-ed25519 {tag}")]
    [InlineData("ssh-ed25519 {tag} {share} more")]
    [InlineData("ssh-ed25519 {tag} AAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA")]
    public void AMalformedStanzaIsRefused(string line)
    {
        string file = Encoding.Latin1.GetString(Fixture("ssh-ed25519.age"));
        string[] words = file.Split('\n')[1].Split(' ');
        file = file.Replace(string.Join(' ', words[1..]), line.Replace("{tag}", words[2]).Replace("{share}", words[3]));

        Refused(
            EncryptedFileError.DamagedHeader,
            () => Decrypt(Encoding.Latin1.GetBytes(file), FileSecret.FromIdentities(Private)));
    }

    private static byte[] Fixture(string name) =>
        File.ReadAllBytes(Path.Join(AppContext.BaseDirectory, "Fixtures", name));
}
