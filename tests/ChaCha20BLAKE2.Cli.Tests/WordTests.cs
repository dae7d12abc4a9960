namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>How words become commands, options and values.</summary>
public sealed class WordTests : ToolTest
{
    private static readonly string Recipient = FileSecret.FromIdentities(FileSecret.GenerateIdentity()).Recipients[0];

    [Theory]
    [InlineData("encrypt data -r {0} -r", "-r needs a value")]
    [InlineData("encrypt data -r -r {0}", "-r needs a value")]
    [InlineData("encrypt data -r {0} -R -o new", "-R needs a value")]
    [InlineData("encrypt -r {0} -r -- data", "-r needs a value")]
    [InlineData("encrypt data -r {0} -o --force", "-o needs a value")]
    [InlineData("encrypt data -r {0} -o new -ao", "-o needs a value")]
    [InlineData("encrypt data --key-file key --context c --context", "--context needs a value")]
    [InlineData("encrypt data --key-file key --force=yes", "--force takes no value")]
    [InlineData("encrypt data -r {0} -o -r{0}", "-o needs a value")]
    [InlineData("encrypt data -r {0} -o --recipients-file:key", "-o needs a value")]
    [InlineData("decrypt stored.cb2 --key-file key --force false", "Write --force=false")]
    [InlineData("decrpyt stored.cb2 -i id", "no command 'decrpyt'")]
    [InlineData("encrypt -p data", "no option '-p'. With no option for a secret, a passphrase is asked for")]
    [InlineData("encrypt -ax data", "no option '-x'")]
    public void TheRealMistakeIsNamed(string line, string words)
    {
        Outcome outcome = Run(line.Replace("{0}", Recipient));

        outcome.Failed(2, words);
        Assert.DoesNotContain("./", outcome.Error);
        AssertNothingElseChanged();
    }

    [Theory]
    [InlineData(" ")]
    [InlineData(",")]
    public void TwoKeysInOneWordAreNamedAsSuch(string between) =>
        Box.Run("encrypt", "data", "-r", Recipient + between + Recipient).Failed(1, "several keys");

    [Fact]
    public void AFileThatLooksLikeAnOptionGetsAdvice()
    {
        Box.Write("-p", "text");

        Run("encrypt -p --key-file key").Failed(2, "Write ./ before");
    }

    [Theory]
    [InlineData("--force true")]
    [InlineData("-a False")]
    [InlineData("--force --force true")]
    public void AFlagNeverTakesTheNextWord(string words)
    {
        Box.Write(words.Split(' ')[^1], Data);

        Run($"encrypt {words} --key-file key -o new").Succeeded();

        AssertOpens("new", Key);
    }

    [Theory]
    [InlineData("-onew", "new", "")]
    [InlineData("-ao new", "new", "")]
    [InlineData("-aonew --force=true", "new", "")]
    [InlineData("--output:a=b --armor=false", "a=b", "")]
    [InlineData("-o=--force", "--force", "")]
    [InlineData("-o -x --context --force", "-x", "--force")]
    [InlineData("-o new --context \"a\"", "new", "\"a\"")]
    public void EverySpellingOfAValueIsTaken(string words, string output, string context)
    {
        Run($"encrypt data --key-file key {words}").Succeeded();

        AssertOpens(output, Key, new() { Context = System.Text.Encoding.UTF8.GetBytes(context) });
    }
}
