namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>Keys from ssh-keygen and protected identities, beside the real age.</summary>
public sealed class IdentityTests : ToolTest
{
    private const string Protect = "chacha20 encrypt --passphrase-file phrase --format age --work-factor 10";

    public IdentityTests()
    {
        Assert.SkipUnless(Box.Shell("age --version && command -v ssh-keygen").ExitCode == 0, "This needs age and SSH.");
        Box.Write("phrase", "open sesame\r\n");
    }

    [Fact]
    public void FilesToSshKeysGoBothWays() => Box.Shell("""
        set -e
        for name in ann bob; do ssh-keygen -q -t ed25519 -N '' -C "$name at work" -f $name; done
        age-keygen -o cy 2>/dev/null
        printf '# all\r\nrestrict,command="a # b" %s\r\n%s\r\n' "$(cat ann.pub)" "$(cat bob.pub)" > authorized_keys
        chacha20 encrypt data -R authorized_keys -r "$(age-keygen -y cy)"
        for name in ann bob cy; do age -d -i $name data.age | cmp - data; done
        age -R ann.pub -R bob.pub data | chacha20 decrypt -i cy -i bob | cmp - data
        test "$(chacha20 recipient ann) ann at work" = "$(cat ann.pub)"
        """).Succeeded();

    [Theory]
    [InlineData("-t rsa -b 2048 -N ''", "encrypt data -R id.pub", "ssh-rsa. That is not supported, but age reads")]
    [InlineData("-t rsa -b 2048 -N ''", "encrypt data -i id", "ssh-rsa. That is not supported, but age reads")]
    [InlineData("-t ecdsa -N ''", "encrypt data -i id", "line 1 of the identity is ECDSA")]
    [InlineData("-t ed25519 -a 1 -N hidden", "encrypt data -i id", "has a passphrase. That is not supported, but age")]
    [InlineData("-t ed25519 -N ''", "encrypt data -i id.pub", "a public key")]
    [InlineData("-t ed25519 -N ''", "encrypt data -R id", "a secret key")]
    public void AKeyThatCannotServeIsRefusedByName(string kind, string line, string words)
    {
        Box.Shell($"ssh-keygen -q {kind} -f id; chacha20 {line}").Failed(1, words);

        AssertNothingElseChanged("id", "id.pub", "phrase");
    }

    [Fact]
    public void APrivateKeyThatIsGivenAsAnArgumentIsNotShown()
    {
        Outcome outcome = Box.Shell("ssh-keygen -q -t ed25519 -N '' -f id; chacha20 encrypt data -i \"$(cat id)\"");

        outcome.Failed(3, "hidden");
        Assert.DoesNotContain("AAAA", outcome.Error);
    }

    [Fact]
    public void AProtectedIdentityGoesBothWaysAndIsAskedForOnce()
    {
        Box.Shell($"age-keygen -o id; age -e -i id data > 1.age; cp 1.age 2.age; {Protect} -a id -o ours").Succeeded();
        using RunningProcess terminal = Box.StartOnTerminal(
            "age -d -i ours 1.age | cmp - data && age -p id > theirs && chacha20 decrypt 1.age 2.age -i theirs");

        terminal.Answer("identity file", "open sesame\n");
        terminal.Answer("autogenerate", "other words\n");
        terminal.Answer("Confirm", "other words\n");
        terminal.Answer("Passphrase of theirs", "other words\n");

        Assert.Equal(2, terminal.WaitForExit().Succeeded().Text.Split("Passphrase of").Length);
        AssertIsData(Box.Read("1"));
        AssertIsData(Box.Read("2"));
    }

    [Fact]
    public void ThePassphraseOfAnIdentityComesFromAFileAndOnlyIfItIsNeeded()
    {
        const string NoTerminal = "launcher='setsid --wait'; chacha20 verify data.age -i locked";
        Box.Shell($"ssh-keygen -q -t ed25519 -N '' -f id; {Protect} id -o locked; age -R id.pub data > data.age")
            .Succeeded();

        Box.Shell($"{NoTerminal} -i id").Succeeded();
        Box.Shell($"{NoTerminal} --identity-passphrase-file phrase").Succeeded();
        Box.Shell($"{NoTerminal} --identity-passphrase-file key").Failed(1, "protected identity does not open");
        Box.Shell(NoTerminal).Failed(2, "Use --identity-passphrase-file");
        Run("verify data.age --identity-passphrase-file phrase").Failed(2, "goes with -i");
        Run("encrypt data -i locked --identity-passphrase-file phrase -o phrase --force").Failed(2, "holds the secret");
        Assert.StartsWith("ssh-ed25519 ", Run("recipient locked --identity-passphrase-file phrase").Succeeded().Text);
    }
}
