using System.Text;

namespace ChaCha20BLAKE2.Cli.Tests;

public sealed class AgeTests : ToolTest
{
    private readonly string _identity = FileSecret.GenerateIdentity();
    private readonly FileSecret _me;

    public AgeTests()
    {
        _me = FileSecret.FromIdentities(_identity);
        Box.Write("me", _identity + "\n");
    }

    private string Recipient => _me.Recipients[0];

    [Theory]
    [InlineData("--identity", "age1", "X25519")]
    [InlineData("--identity --post-quantum", "age1pq1", "mlkem768x25519")]
    public void ANewIdentityOpensWhatIsEncryptedToItsRecipient(string kind, string start, string type)
    {
        Outcome made = Run($"keygen {kind} -o new").Succeeded();
        string recipient = Run("recipient new").Succeeded().Text.TrimEnd();
        Run($"encrypt data -r {recipient}").Succeeded();
        File.Delete(Box.PathOf("data"));
        Run("decrypt data.age -i me -i new").Succeeded();

        Assert.StartsWith(start, recipient);
        Assert.Equal($"Public key: {recipient}", made.Error.TrimEnd());
        Assert.Matches($"^# created: .*Z\n# public key: {recipient}\nAGE-SECRET-KEY-.*\n$", Text("new"));
        Assert.Contains($"Recipients: {type}", Run("inspect data.age").Succeeded().Text);
        Run("verify data.age -i me").Failed(1, "data.age");
        AssertNothingElseChanged("data.age", "me", "new");
    }

    [Fact]
    public void RecipientsFromOptionsFilesAndIdentitiesAreCombined()
    {
        FileSecret[] others =
            [.. Enumerable.Range(0, 4).Select(_ => FileSecret.FromIdentities(FileSecret.GenerateIdentity()))];
        string[] keys = [.. others.Select(other => other.Recipients[0])];
        Box.Write("team", $"# Ann\n{keys[2]}\n\n{keys[3]}\n");

        Run($"encrypt -r {keys[0]} data -r {keys[1]} -R team -i me").Succeeded();

        Assert.All([_me, .. others], secret => AssertOpens("data.age", secret));
    }

    [Theory]
    [InlineData("utf-8", "\uFEFF# mine\r\n  {0} \r\n\r\n")]
    [InlineData("utf-16", "\uFEFF{0}\r\n")]
    [InlineData("latin1", "# Ren\u00E9e\n{0}")]
    public void FilesOfKeysWorkAsPeopleSaveThem(string encoding, string layout)
    {
        Box.Write("i", Encoding.GetEncoding(encoding).GetBytes(layout.Replace("{0}", _identity)));
        Box.Write("r", Encoding.GetEncoding(encoding).GetBytes(layout.Replace("{0}", Recipient)));

        Run("encrypt data -R r").Succeeded();

        AssertIsData(Run("decrypt data.age -i - -o -", Box.Read("i")).Succeeded().Output);
    }

    [Theory]
    [InlineData("encrypt data -r {identity}", 1, "a secret key")]
    [InlineData("encrypt data -R me", 1, "'me': Expected a recipient")]
    [InlineData("encrypt data -r {recipient} -r {recipient}q", 1, "-r number 2")]
    [InlineData("encrypt data -r ssh-ed25519", 1, "SSH")]
    [InlineData("encrypt data -r me", 1, "takes -R")]
    [InlineData("encrypt data --key-file me", 1, "takes -i")]
    [InlineData("encrypt . -i me", 3, "archive.tar.age")]
    [InlineData("rekey stored.cb2 --key-file key --new-passphrase-file key --work-factor 10", 2, "--format age")]
    [InlineData("encrypt data -r=", 1, "no key")]
    [InlineData("decrypt stored.cb2 -i {identity}", 3, "hidden")]
    [InlineData("decrypt stored.cb2 -i me -i key", 1, "'key': Expected an identity")]
    [InlineData("decrypt stored.cb2 -i me", 1, "--key-file")]
    [InlineData("encrypt data -i me --context c", 2, "no context")]
    [InlineData("encrypt data -i me --key-file key", 2, "not both")]
    [InlineData("decrypt stored.cb2 -i me --passphrase-file key", 2, "takes --identity-passphrase-file")]
    [InlineData("encrypt data -i me --format cb2", 2, "cannot write the cb2")]
    [InlineData("encrypt data --key-file key --format age", 2, "cannot write the age")]
    [InlineData("encrypt data --passphrase-file key --format age --memory 8", 2, "cb2 format")]
    [InlineData("encrypt data --passphrase-file key --work-factor 10", 2, "--format age")]
    [InlineData("encrypt data --passphrase-file key --format age --work-factor 21", 2, "--max-work-factor")]
    [InlineData("encrypt data -i me -o me --force", 2, "holds the secret")]
    [InlineData("encrypt data -i me -r {post-quantum}", 2, "Post-quantum and classical")]
    [InlineData("keygen --identity -o me", 2, "never replaces")]
    public void AMistakeIsNamedAndShowsNoSecret(string line, int exitCode, string words)
    {
        using var postQuantum = FileSecret.FromIdentities(FileSecret.GenerateIdentity(postQuantum: true));

        Outcome outcome = Run(line.Replace("{identity}", _identity).Replace("{recipient}", Recipient)
            .Replace("{post-quantum}", postQuantum.Recipients[0]));

        outcome.Failed(exitCode, words);
        Assert.DoesNotContain(_identity[16..26], outcome.Error);
        AssertNothingElseChanged("me");
    }

    [Fact]
    public void InspectShowsEitherFormatWithOrWithoutArmor()
    {
        Run("encrypt data -i me").Succeeded();
        byte[] armored = Run("encrypt --passphrase-file key --format age --work-factor 10 -a", Data).Succeeded().Output;
        Run("encrypt data --key-file key --armor").Succeeded();

        Assert.Equal(
            """{"format":"age","version":1,"secret":"public key","recipients":["X25519"],""" +
            "\"ciphertextLength\":700360,\"plaintextLength\":700000}",
            Run("inspect data.age --json").Succeeded().Text.TrimEnd());
        Assert.Equal(
            """{"format":"age","version":1,"secret":"passphrase","workFactor":10,""" +
            $"\"ciphertextLength\":{armored.Length},\"armor\":true}}",
            Run("inspect - --json", armored).Succeeded().Text.TrimEnd());
        Assert.Contains("cb2 version 1, armored", Run("inspect data.cb2").Succeeded().Text);
    }

    [Fact]
    public void ArmorMayGoToATerminal()
    {
        using RunningProcess terminal = Box.StartOnTerminal("echo hello | chacha20 encrypt -i me -a");

        string screen = terminal.WaitForExit().Succeeded().Text;
        string pasted = screen[screen.IndexOf("-----B", StringComparison.Ordinal)..screen.LastIndexOf('\n')];
        Assert.Equal("hello\n", Run("decrypt -i me", Encoding.UTF8.GetBytes(pasted + "\n")).Succeeded().Text);
    }

    [Fact]
    public void RekeyGoesToAgeAndBack()
    {
        Run($"rekey stored.cb2 --key-file key -r {Recipient}").Succeeded();
        AssertOpens("stored.cb2", _me);
        Run("rekey stored.cb2 -i me --new-key-file key").Succeeded();

        AssertNothingElseChanged("me");
    }

    [Fact]
    public void RekeyKeepsTheFormatAndTheWorkFactorOfAPassphrase()
    {
        const string Rekey = "rekey data.age --passphrase-file key --new-passphrase-file key";
        Run("encrypt data --passphrase-file key --format age --work-factor 11").Succeeded();

        Run($"{Rekey} --memory 8").Failed(2, "cb2 format");
        Run(Rekey).Succeeded();

        Assert.Contains("work factor 11", Run("inspect data.age").Succeeded().Text);
    }

    [Fact]
    public void TheLimitOnScryptFollowsThatOnMemoryUnlessItIsGiven()
    {
        const string Verify = "verify data.age --passphrase-file key";
        Run("encrypt data --passphrase-file key --format age --work-factor 14").Succeeded();

        Run($"{Verify} --max-memory 8").Failed(1, "raise --max-work-factor");
        Run($"{Verify} --max-work-factor 13").Failed(1, "raise --max-work-factor");
        Run($"{Verify} --max-memory 8 --max-work-factor 14").Succeeded();
    }

    [Fact]
    public void AnAgeFileUnderAPassphraseGainsAContextOnlyWhenItIsConverted()
    {
        const string Rekey = "rekey data.age --passphrase-file key --new-key-file key --context c";
        Run("encrypt data --passphrase-file key --format age --work-factor 10").Succeeded();

        Run(Rekey).Failed(1, "--format cb2");
        Run($"{Rekey} --format cb2").Succeeded();

        AssertOpens("data.age", Key, new() { Context = "c"u8.ToArray() });
    }

    [Theory]
    [InlineData("", true)]
    [InlineData(" --reencrypt", false)]
    public void OnlyReencryptChangesTheChunks(string option, bool same)
    {
        byte[] before = Box.Read("stored.cb2");

        Run($"rekey stored.cb2 --key-file key --new-key-file key{option}").Succeeded();

        Assert.Equal(same, before.AsSpan(100).SequenceEqual(Box.Read("stored.cb2").AsSpan(100)));
        AssertNothingElseChanged("me");
    }

    [Theory]
    [InlineData("")]
    [InlineData("-a")]
    public void FilesAndKeysGoBothWaysWithTheRealAge(string armor)
    {
        Assert.SkipUnless(Box.Shell("age --version").ExitCode == 0, "This needs age.");

        Box.Shell($$"""
            set -e
            age-keygen -o theirs; chacha20 keygen --identity -o ours
            test "$(chacha20 recipient theirs)" = "$(age-keygen -y theirs)"
            age-keygen -y ours > both; chacha20 recipient theirs >> both
            for size in 0 65536 700000; do
                head -c $size data > $size; age {{armor}} -R both -o by-age-$size.age $size
            done
            chacha20 encrypt {{armor}} -R both 0 65536 700000
            chacha20 decrypt -i theirs by-age-*.age
            for size in 0 65536 700000; do cmp by-age-$size $size; age -d -i ours $size.age | cmp - $size; done
            """).Succeeded();
    }

    [Fact]
    public void PostQuantumFilesAndKeysGoBothWaysWithTheRealAge()
    {
        Assert.SkipUnless(Box.Shell("age-keygen -pq -o theirs").ExitCode == 0, "This needs age 1.3.");

        Box.Shell("""
            set -e
            chacha20 keygen --identity --post-quantum -o ours
            age-keygen -y ours > both; chacha20 recipient theirs >> both
            age -R both data | chacha20 decrypt -i theirs | cmp - data
            chacha20 encrypt -R both < data | age -d -i ours | cmp - data
            """).Succeeded();
    }

    [Fact]
    public void APassphraseGoesBothWaysWithTheRealAge()
    {
        Assert.SkipUnless(Box.Shell("age --version").ExitCode == 0, "This needs age.");
        Box.Write("phrase", "s\u00E9same");
        Run("encrypt data --passphrase-file phrase --format age --work-factor 10").Succeeded();
        using RunningProcess terminal = Box.StartOnTerminal("age -d -o back data.age && age -p back > theirs");

        terminal.Answer("Enter passphrase", "s\u00E9same\n");
        terminal.Answer("autogenerate", "s\u00E9same\n");
        terminal.Answer("Confirm", "s\u00E9same\n");

        terminal.WaitForExit().Succeeded();
        AssertIsData(Run("decrypt theirs --passphrase-file phrase -o -").Succeeded().Output);
    }

    private string Text(string name) => Encoding.UTF8.GetString(Box.Read(name));
}
