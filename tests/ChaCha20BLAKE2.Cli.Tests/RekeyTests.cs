namespace ChaCha20BLAKE2.Cli.Tests;

public sealed class RekeyTests : ToolTest
{
    [Fact]
    public void ANamedPipeIsRefusedWithoutWaitingForIt() => Box
        .Shell("mkfifo p; launcher='timeout 60'; chacha20 rekey p --key-file key --new-key-file key")
        .Failed(3, "not a regular file");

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
