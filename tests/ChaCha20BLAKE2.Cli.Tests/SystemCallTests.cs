using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>What the tool asks of the disk, and does when that fails, as strace shows and arranges it.</summary>
public sealed class SystemCallTests : ToolTest
{
    [Fact]
    public void EveryFileIsFlushedBeforeAndAfterItIsNamedAndEachFolderOnceAfterAll()
    {
        Traced("-y -e trace=fsync,linkat", "encrypt a/1 a/2 a/3 b/1", "mkdir a b; touch a/1 a/2 a/3 b/1").Succeeded();

        string trace = File.ReadAllText(Box.PathOf("trace"));
        MatchCollection links = Regex.Matches(trace, @"(?m)^(\d+) +linkat.*?/proc/self/fd/(\d+)");
        Assert.Equal(4, links.Count);
        foreach (Match link in links)
        {
            string flush = $@"{link.Groups[1]} +fsync\({link.Groups[2]}<";
            Assert.Matches(flush, trace[..link.Index]);
            Assert.Matches(flush, trace[link.Index..]);
        }

        MatchCollection folders = Regex.Matches(trace, @"fsync\(\d+<.*/([ab])>");
        Assert.Equal(["a", "b"], folders.Select(folder => folder.Groups[1].Value).Order());
        Assert.True(folders[0].Index > links[^1].Index);
    }

    [Fact]
    public void ManyFilesAreFlushedOnceEachAndThenTogether()
    {
        Traced("-e trace=fsync,syncfs,linkat", "encrypt a/*", "mkdir a; (cd a; touch $(seq 64))").Succeeded();

        string trace = File.ReadAllText(Box.PathOf("trace"));
        Assert.Equal(64 + 1, Regex.Count(trace, @"fsync\("));
        Assert.True(trace.IndexOf("syncfs", StringComparison.Ordinal) > Regex.Matches(trace, "linkat")[^1].Index);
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

    [Theory]
    [InlineData("", "renameat2")]
    [InlineData("-e inject=renameat2:error=EINVAL", "link")]
    public void WithoutUnnamedFilesAHiddenOneTakesTheNewName(string fault, string call)
    {
        // strace sees only the calls on these two paths.
        Traced($"-P '$PWD' -P '$PWD'/data.cb2 -e inject=openat:error=EOPNOTSUPP {fault}", "encrypt data").Succeeded();

        Assert.Matches($@"{call}.*\.unfinished-\w+\.tmp.*data\.cb2.* = 0", File.ReadAllText(Box.PathOf("trace")));
        AssertOpens("data.cb2", Key);
        AssertNothingElseChanged("data.cb2", "trace");
    }

    [Fact]
    public void WithoutUnnamedFilesARekeyOrAFailureLeavesNoHiddenOne()
    {
        const string Fault = "-P '$PWD' -e inject=openat:error=EOPNOTSUPP";

        Traced(Fault, "rekey stored.cb2 --new-key-file key").Succeeded();
        Traced(Fault, "decrypt cut -o data --force", "head -c 600000 stored.cb2 > cut").Failed(1, "truncated");

        Assert.Contains("O_TMPFILE, 0600) = -1 EOPNOTSUPP", File.ReadAllText(Box.PathOf("trace")));
        AssertNothingElseChanged("cut", "trace");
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
