namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>Files and folders of other users. Root without its capabilities stands for an ordinary user.</summary>
public sealed class OwnershipTests : ToolTest
{
    private const string WithoutPowers = "[ $(id -u) != 0 ] || launcher='setpriv --bounding-set -all --inh-caps -all'";

    public OwnershipTests() => Assert.SkipUnless(OperatingSystem.IsLinux(), "This needs Linux's setpriv and stat.");

    [Theory]
    [InlineData("rekey stored.cb2 --new-key-file key")]
    [InlineData("encrypt data -o stored.cb2 --force")]
    public void AReplacedFileKeepsItsOwnerAndGroupOrTheToolSaysSo(string line)
    {
        Assert.SkipUnless(Box.Shell("chown 1234:5678 stored.cb2").ExitCode == 0, "This needs root.");
        string script = $"chacha20 {line} --key-file key && stat -c '%u:%g %a' stored.cb2";

        Outcome kept = Box.Shell($"chmod 644 stored.cb2; {script}");
        Outcome inGroup = Box.Shell($"{WithoutPowers}; launcher=\"$launcher --groups 5678\"; {script}");
        Outcome lost = Box.Shell($"{WithoutPowers}; {script}");

        Assert.Equal(("1234:5678 644\n", ""), (kept.Text, kept.Error));
        Assert.Equal("0:5678 644\n", inGroup.Text);
        Assert.Contains("belonged to 1234:5678, and now belongs to 0:5678", inGroup.Error);
        Assert.Contains("belonged to 0:5678, and now belongs to 0:0", lost.Succeeded().Error);
        AssertNothingElseChanged();
    }

    [Fact]
    public void AFolderWhoseParentIsClosedWorksAsItDoesForCat()
    {
        Outcome outcome = Box.Shell($"""
            mkdir -p top/in/sub; cp data key top/in; top=$PWD/top; cd top/in/sub; ln -s ../data.cb2 link
            trap 'chmod 700 $top' EXIT; chmod 0 $top; {WithoutPowers}; set -e
            chacha20 encrypt ../data --key-file ../key
            chacha20 keygen -o new
            chacha20 rekey link --key-file ../key --new-key-file new
            chacha20 decrypt link --key-file new -o copy
            chacha20 encrypt copy ../data --key-file ../key --force
            test -L link
            """);

        outcome.Succeeded();
        AssertIsData(Box.Read("top/in/sub/copy"));
        AssertOpens("top/in/sub/copy.cb2", Key);
    }
}
