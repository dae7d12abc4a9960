namespace ChaCha20BLAKE2.Cli.Tests;

public sealed class OutputFolderTests : ToolTest
{
    public OutputFolderTests()
    {
        Array.ForEach(["in", "out", "back"], name => Directory.CreateDirectory(Box.PathOf(name)));
        Box.Write("in/data", Data);
        Box.Write("in/other", Data);
        Box.Write("in/stored.age", Data);
    }

    [Fact]
    public void EachFileGoesIntoTheFolderUnderItsOwnName()
    {
        Run("encrypt data in/other --output-dir out --key-file key").Succeeded();
        Run("decrypt out/data.cb2 out/other.cb2 --output-dir back/ --key-file key").Succeeded();
        Run("decrypt out/data.cb2 --output-dir back --key-file key").Failed(2, "--force");

        AssertIsData(Box.Read("back/data"));
        AssertIsData(Box.Read("back/other"));
        AssertNothingElseChanged("back", "in", "out");
    }

    [Theory]
    [InlineData("encrypt in/other data in/data --output-dir out", 2, "'data' and 'in/data' would both")]
    [InlineData("decrypt stored.cb2 in/stored.age --output-dir out --force", 2, "would both")]
    [InlineData("encrypt data --output-dir out -o new", 2, "not both")]
    [InlineData("encrypt --output-dir out", 2, "Standard input")]
    [InlineData("encrypt data --output-dir=", 2, "empty")]
    [InlineData("encrypt data in/other --output-dir none", 3, "does not exist")]
    [InlineData("encrypt data --output-dir key", 3, "not a folder")]
    public void AMistakeIsRefusedBeforeAnythingIsWritten(string line, int exitCode, string words)
    {
        Run($"{line} --key-file key").Failed(exitCode, words);

        Assert.Empty(Directory.GetFiles(Box.PathOf("out")));
        AssertNothingElseChanged("back", "in", "out");
    }
}
