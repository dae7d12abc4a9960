using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>What the tool asks of the disk, and does when that fails, as strace shows and arranges it.</summary>
public sealed class SystemCallTests : ToolTest
{
    [Fact]
    public void EveryFileIsFlushedBeforeItsRenameAndEachFolderOnceAfterAll()
    {
        Traced("-y -e trace=fsync,/rename", "encrypt a/1 a/2 a/3 b/1", "mkdir a b; touch a/1 a/2 a/3 b/1").Succeeded();

        string trace = File.ReadAllText(Box.PathOf("trace"));
        MatchCollection renames = Regex.Matches(trace, @"rename.*?(\.unfinished-\w+\.tmp)");
        Assert.Equal(4, renames.Count);
        Assert.All(renames, rename => Assert.Matches($@"fsync\(.*{rename.Groups[1]}", trace[..rename.Index]));
        MatchCollection folders = Regex.Matches(trace, @"fsync\(\d+<.*/([ab])>");
        Assert.Equal(["a", "b"], folders.Select(folder => folder.Groups[1].Value).Order());
        Assert.True(folders[0].Index > renames[^1].Index);
    }

    [Theory]
    [InlineData("ENODEV")]
    [InlineData("ENOTTY")]
    [InlineData("EINVAL")]
    public void AFileSystemWithoutAFlushIsNoFailure(string error)
    {
        Traced($"-e trace=fsync -e inject=fsync:error={error}", "encrypt data").Succeeded();

        AssertOpens("data.cb2", Key);
    }

    [Theory]
    [InlineData("/dev/null")]
    [InlineData("/dev/fd/1")]
    public void DevicesAndPipesAreNotFlushed(string output) =>
        Traced("-e trace=fsync -e inject=fsync:error=EIO", $"encrypt data -o {output}").Succeeded();

    [Theory]
    [InlineData("fsync:error=EIO")]
    [InlineData("fsync:error=ENOSPC")]
    [InlineData("/rename:error=EIO")]
    public void AFailureNamesTheTargetAndLeavesItAsItWas(string fault)
    {
        Outcome outcome = Traced($"-e trace=fsync,/rename -e inject={fault}", "decrypt stored.cb2 -o data --force");

        outcome.Failed(3, "data'");
        Assert.DoesNotContain(".tmp", outcome.Error);
        AssertNothingElseChanged("trace");
    }

    [Fact]
    public void WithoutAnExclusiveRenameALinkTakesTheNewName()
    {
        Traced("-e trace=renameat2,/^link -e inject=renameat2:error=EINVAL", "encrypt data").Succeeded();

        Assert.Matches(@"link.*data\.cb2.* = 0", File.ReadAllText(Box.PathOf("trace")));
        AssertOpens("data.cb2", Key);
        AssertNothingElseChanged("data.cb2", "trace");
    }

    [Fact]
    public void ALargeFileIsWrittenBackWhileItIsEncrypted()
    {
        Traced("-e trace=sync_file_range", "encrypt big", "truncate -s 20M big").Succeeded();

        Assert.Equal(2, Regex.Count(File.ReadAllText(Box.PathOf("trace")), "SYNC_FILE_RANGE_WRITE"));
    }

    [Theory]
    [InlineData("verify stored.cb2", 3)]
    [InlineData("decrypt stored.cb2 -o new", 3)]
    [InlineData("salvage stored.cb2 -o new", 1)]
    public void AFailedReadIsNamedAsSuch(string line, int exitCode)
    {
        Outcome outcome =
            Traced("-P stored.cb2 -e trace=pread64 -e inject=pread64:error=EIO:when=4..5", $"{line} --threads 1");

        Assert.Contains("Input/output error", outcome.Error);
        Assert.Equal(exitCode, outcome.ExitCode);
    }

    [Fact]
    public void OfTwoWritersToOneNewNameExactlyOneSucceeds()
    {
        // The shell takes the name, if it is still free, while the tool's rename is held up.
        Outcome outcome = Traced(
            "-e trace=/rename,/^link -e inject=/rename,/^link:delay_enter=1s",
            "encrypt data -o new",
            "(set -C; for i in $(seq 1200); do grep -qs 'new\"' trace && break; sleep 0.1; done; " +
            "echo theirs > new && echo won) & :");

        bool theyWon = outcome.Text == "won\n";
        Assert.Equal(theyWon ? 3 : 0, outcome.ExitCode);
        Assert.Equal(theyWon, Box.Read("new").AsSpan().SequenceEqual("theirs\n"u8));
    }

    private Outcome Traced(string what, string line, string preparation = ":")
    {
        Assert.SkipUnless(Box.Shell("strace -o /dev/null true").ExitCode == 0, "This needs strace.");
        return Box.Shell($"{preparation}; launcher='strace -f -o trace {what}'; chacha20 {line} --key-file key");
    }
}
