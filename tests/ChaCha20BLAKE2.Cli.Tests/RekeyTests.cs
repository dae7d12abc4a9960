namespace ChaCha20BLAKE2.Cli.Tests;

public sealed class RekeyTests : ToolTest
{
    [Fact]
    public void ANamedPipeIsRefusedWithoutWaitingForIt() => Box
        .Shell("mkfifo p; launcher='timeout 60'; chacha20 rekey p --key-file key --new-key-file key")
        .Failed(3, "not a regular file");

    [Theory]
    [InlineData("/dev/fd/3 3<> stored.cb2")]
    [InlineData("/dev/stdin < stored.cb2")]
    public void AFileBehindADescriptorIsReplacedAndNotWrittenOver(string file)
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "Only Linux links a descriptor to its file.");

        // The limit ends a file that feeds on itself. The runtime's W^X mapping is a file too, and far larger.
        Box.Environment["DOTNET_EnableWriteXorExecute"] = "0";
        Box.Shell($"ulimit -f 99999; chacha20 rekey --key-file key --new-key-file key --armor {file}").Succeeded();

        Assert.StartsWith("-----BEGIN", File.ReadAllText(Box.PathOf("stored.cb2")));
        AssertNothingElseChanged();
    }

    [Fact]
    public void AFileThatIsNamedTwiceIsRekeyedOnce()
    {
        Box.Write("new", new string('0', 64));

        Outcome outcome = Run("rekey stored.cb2 ./stored.cb2 --key-file key --new-key-file new").Succeeded();

        Assert.Contains("./stored.cb2: This is the same file as 'stored.cb2'", outcome.Error);
        AssertOpens("stored.cb2", FileSecret.FromKey(new byte[32]));
    }

    [Fact]
    public void EachHardLinkIsRekeyedByItself()
    {
        Box.Write("new", new string('0', 64));
        Box.Shell("for i in 1 2 3 4 5 6; do ln stored.cb2 f$i; done").Succeeded();

        Run("rekey f1 f2 f3 f4 f5 f6 --key-file key --new-key-file new").Succeeded();

        Assert.All(Enumerable.Range(1, 6), i => AssertOpens($"f{i}", FileSecret.FromKey(new byte[32])));
        AssertOpens("stored.cb2", Key);
    }
}
