using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>Signals, limits and missing libraries: none leaves plaintext behind, or a wrong exit code.</summary>
public sealed class HardTimesTests : ToolTest
{
    public HardTimesTests() => Assert.SkipUnless(OperatingSystem.IsLinux(), "Only Linux has files with no name.");

    [Theory]
    [InlineData("KILL")]
    [InlineData("USR1")]
    [InlineData("TERM")]
    public void ASignalHalfWayLeavesNothing(string signal)
    {
        using RunningProcess process = StartDecrypting("data");

        Box.Shell($"kill -{signal} {process.Id}").Succeeded();

        Assert.True(process.WaitForExit().ExitCode > 128);
        AssertNothingElseChanged();
    }

    [Fact]
    public void AFolderThatIsRenamedMeanwhileIsLeftEmpty()
    {
        Directory.CreateDirectory(Box.PathOf("out"));
        using RunningProcess process = StartDecrypting("out/plain");

        Directory.Move(Box.PathOf("out"), Box.PathOf("moved"));

        process.Finish(Box.Read("stored.cb2")[600_000..]).Failed(3, "out/plain");
        Assert.Empty(Directory.GetFileSystemEntries(Box.PathOf("moved")));
    }

    [Theory]
    [InlineData("chacha20 decrypt stored.cb2 other.cb2")]
    [InlineData("cat stored.cb2 2>/dev/null | chacha20 decrypt -o stored")]
    public void WithNoMoreThreadsTheWorkIsDoneOnFewerOrRefused(string line)
    {
        Assert.SkipUnless(Box.Shell("strace -o /dev/null true").ExitCode == 0, "This needs strace.");
        Box.Write("other.cb2", Box.Read("stored.cb2"));

        // Root is exempt from ulimit -u. Each thread fails to start after those that the runtime needs for itself.
        Box.Shell("launcher='strace -o trace -e trace=/clone'; chacha20 completion bash").Succeeded();
        int needed = Regex.Count(File.ReadAllText(Box.PathOf("trace")), "^clone", RegexOptions.Multiline);
        int[] codes = [.. Enumerable.Range(needed + 1, 5).Select(RunUntil)];

        Assert.Contains(0, codes);

        int RunUntil(int failing)
        {
            Outcome outcome = Box.Shell(
                $"launcher='timeout 60 strace -o trace -e inject=/clone:error=EAGAIN:when={failing}+'; " +
                $"rm -f stored other; {line} --key-file key");
            if (outcome.ExitCode == 0)
            {
                AssertIsData(Box.Read("stored"));
            }
            else
            {
                outcome.Failed(3, "threads");
                AssertNothingElseChanged("other.cb2", "trace");
            }

            return outcome.ExitCode;
        }
    }

    [Fact]
    public void WithLittleAddressSpaceManyFilesAreStillDecrypted()
    {
        Assert.SkipUnless(Sandbox.HasOtherBuild, "Only the native tool starts under such a limit.");

        Box.Shell("for i in $(seq 200); do ln stored.cb2 f$i.cb2; done; ulimit -v 2000000; " +
            "chacha20 decrypt f*.cb2 --key-file key").Succeeded();

        Assert.All(Enumerable.Range(1, 200), i => AssertIsData(Box.Read($"f{i}")));
    }

    [Theory]
    [InlineData("encrypt data --key-file key")]
    [InlineData("keygen -o new")]
    [InlineData("rekey stored.cb2 --key-file key --new-key-file key")]
    [InlineData("decrypt f.age -i me")]
    [InlineData("decrypt p.age --passphrase-file me")]
    public void WithoutOpenSslWhatNeedsItSaysSo(string line)
    {
        Box.Write("me", FileSecret.GenerateIdentity());
        Run("encrypt data -i me -o f.age").Succeeded();
        Run("encrypt data --passphrase-file me --format age --work-factor 10 -o p.age").Succeeded();
        HideOpenSsl();

        Run(line).Failed(3, "OpenSSL");

        AssertNothingElseChanged("f.age", "lib", "me", "p.age");
    }

    [Fact]
    public void WithoutOpenSslACb2FileStillOpens()
    {
        Box.Write("p.cb2", Encrypt(FileSecret.FromPassphrase("p")));
        Box.Write("phrase", "p");
        HideOpenSsl();

        AssertIsData(Run("decrypt stored.cb2 --key-file key -o -").Succeeded().Output);
        AssertIsData(Run("decrypt p.cb2 --passphrase-file phrase -o -").Succeeded().Output);
    }

    // The loader gives up at the first file of the right name.
    private void HideOpenSsl()
    {
        Box.Environment["LD_LIBRARY_PATH"] = Directory.CreateDirectory(Box.PathOf("lib")).FullName;
        Array.ForEach(["4", "3", "1.1", "1.0.2", "1.0.0", "10"], version => Box.Write($"lib/libssl.so.{version}", ""));
    }

    /// <summary>Returns once some plaintext has been written, and the rest of the input is still to come.</summary>
    private RunningProcess StartDecrypting(string output)
    {
        RunningProcess process = Box.Start("decrypt", "--key-file", "key", "-o", output, "--force");
        process.Send(Box.Read("stored.cb2")[..600_000]);
        process.WaitUntil(() => Box.OutputsOf(process).Any(file => Box.Shell($"test -s {file}").ExitCode == 0));
        return process;
    }
}
