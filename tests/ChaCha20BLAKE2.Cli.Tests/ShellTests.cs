using System.Runtime.Versioning;

namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>Redirects, links, devices, limits and signals.</summary>
[UnsupportedOSPlatform("windows")]
public sealed class ShellTests : ToolTest
{
    public static bool IsLinux => OperatingSystem.IsLinux();

    [Theory]
    [InlineData("ln data other; chacha20 encrypt data -o other")]
    [InlineData("ln -s data other; chacha20 encrypt data -o other")]
    [InlineData("touch other; chacha20 encrypt -o data < data")]
    [InlineData("touch other; chacha20 encrypt data -o - >> data")]
    public void TheOutputIsNotTheInputUnderAnyName(string line)
    {
        Box.Shell($"{line} --key-file key --force").Failed(2, "output is the input");

        AssertNothingElseChanged("other");
    }

    [Fact]
    public void OnePipeCannotBringBothTheSecretAndTheData()
    {
        Box.Shell("cat key key | chacha20 encrypt --key-file /dev/stdin -o new").Failed(2, "same file");
        Box.Shell("cat key | chacha20 verify stored.cb2 --key-file /dev/stdin").Succeeded();
    }

    [Fact]
    public void RawHasTheSameChecks()
    {
        const string Raw = "chacha20 raw --nonce 000000000000000000000001 --key-file";

        Box.Shell($"{Raw} key < data >> data").Failed(2, "output is the input");
        Box.Shell($"cat key key | {Raw} /dev/stdin").Failed(2, "same file");

        AssertNothingElseChanged();
    }

    [Fact]
    public void AContextThatIsNotUnicodeIsRefused() => Box
        .Shell(@"chacha20 encrypt data --key-file key --context ""$(printf 'caf\351')""")
        .Failed(2, "not valid Unicode");

    [Fact]
    public void ALinkToNothingIsNeitherFollowedNorReplaced()
    {
        Box.Shell("ln -s nowhere out; chacha20 decrypt stored.cb2 --key-file key -o out --force")
            .Failed(3, "leads to nothing");

        Assert.Equal("nowhere", new FileInfo(Box.PathOf("out")).LinkTarget);
    }

    [Fact]
    public void RedirectedOutputThatRunsOutOfRoomIsAFailure()
    {
        Box.Environment["DOTNET_EnableWriteXorExecute"] = "0";

        Box.Shell("ulimit -f 600; chacha20 encrypt data --key-file key -o - > out").Failed(3, "too large");
    }

    [Fact]
    public void KeysAndPlaintextAreTheirOwnersAlone()
    {
        Box.Shell("umask 0; chacha20 keygen -o new && chacha20 decrypt stored.cb2 --key-file key").Succeeded();

        Assert.All(["new", "stored"], name => Assert.Equal(
            UnixFileMode.UserRead | UnixFileMode.UserWrite, File.GetUnixFileMode(Box.PathOf(name))));
    }

    [Theory]
    [InlineData("")]
    [InlineData("--force")]
    public void ANamedPipeIsWrittenToAndNotReplaced(string force) => AssertIsData(Box
        .Shell($"mkfifo p; cat p & chacha20 decrypt stored.cb2 --key-file key -o p {force} && wait && test -p p")
        .Succeeded().Output);

    [Fact]
    public void ADeviceIsWrittenToAndNotReplaced() =>
        Box.Shell("chacha20 encrypt data --key-file key -o /dev/null && test -c /dev/null").Succeeded();

    [Fact]
    public void ARekeyNeedsARegularFile() =>
        Box.Shell("chacha20 rekey /dev/null --key-file key --new-key-file key").Failed(3, "not a regular file");

    [Fact]
    public void OutputJoinsThatOfOtherCommandsInAFile()
    {
        Box.Shell("{ printf a; chacha20 decrypt stored.cb2 --key-file key -o - --length 2; printf z; } > all")
            .Succeeded();

        Assert.Equal("a\0\u0001z"u8, Box.Read("all"));
    }

    [Fact]
    public void AClosedPipeIsAFailure() => Assert.EndsWith(
        "3\n", Box.Shell("{ chacha20 decrypt stored.cb2 --key-file key -o -; echo $? >&2; } | true").Error);

    [Fact]
    public void AFullDeviceIsAFailure()
    {
        Assert.SkipUnless(File.Exists("/dev/full"), "This needs /dev/full.");

        Run("encrypt data --key-file key -o /dev/full").Failed(3, "No space left");
    }

    [Theory]
    [InlineData("encrypt data -o stored.cb2 --force")]
    [InlineData("decrypt stored.cb2 -o data --force")]
    [InlineData("rekey stored.cb2 --new-key-file key")]
    public void RunningOutOfRoomHalfWayLosesNothing(string line)
    {
        // A limit on file size stands in for a full disk. The runtime's W^X mapping is a file too, and far larger.
        Box.Environment["DOTNET_EnableWriteXorExecute"] = "0";

        Box.Shell($"ulimit -f 600; chacha20 {line} --key-file key")
            .Failed(3, $"{(line[0] == 'd' ? "data" : "stored.cb2")}': File too large");

        AssertNothingElseChanged();
    }

    [Fact]
    public void TerminationDuringAStalledReadLeavesNothing()
    {
        using RunningProcess process = Box.Start("decrypt", "--key-file", "key", "-o", "data", "--force");
        process.Send(Box.Read("stored.cb2")[..600_000]);
        process.WaitUntil(() => Box.OutputsOf(process).Length == 1);

        Box.Shell($"kill -TERM {process.Id}").Succeeded();

        Assert.Equal(128 + 15, process.WaitForExit().ExitCode);
        AssertNothingElseChanged();
    }

    [Fact]
    public void TheParentOfALinkIsThatOfItsTarget()
    {
        Box.Shell(
            "mkdir -p a/b; ln -s a/b link; mv data key a; echo other | tee data > key; " +
            "chacha20 encrypt link/../data --key-file link/../key -o link/../stored.cb2 --force && " +
            "chacha20 keygen -o link/../new && test -f a/new").Succeeded();

        AssertOpens("a/stored.cb2", Key);
    }

    [Fact(Skip = "macOS stores no such name.", SkipUnless = nameof(IsLinux))]
    public void ALinkToANameThatIsNotUtf8IsRefused() => Box
        .Shell(@"n=$(printf 'caf\351'); touch $n; ln -s $n link; " +
            "chacha20 encrypt data --key-file key -o link --force; code=$?; rm $n; exit $code")
        .Failed(3, "not UTF-8");

    [Fact(Skip = "macOS stores no such name.", SkipUnless = nameof(IsLinux))]
    public void ACurrentFolderThatIsNotUtf8IsNotTakenForAnother() => Box
        .Shell(@"n=$(printf 'caf\351'); twin=$(printf 'caf\357\277\275'); mkdir $n $twin; " +
            "(cd $n; chacha20 keygen -o new); code=$?; rmdir $n $twin; exit $code")
        .Failed(3, "not UTF-8");

    [Fact]
    public void WithoutIcuOnlyACb2PassphraseThatIsNotAsciiIsRefused()
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "Elsewhere the system has its own.");
        Box.Write("ascii", "cafe");
        Box.Write("accented", "caf\u00E9");
        HideIcu();

        Run("--help").Succeeded();
        Run("verify stored.cb2 --key-file key").Succeeded();
        Run("encrypt data --passphrase-file accented").Failed(2, "ICU");
        Run("encrypt data --passphrase-file ascii --memory 8").Succeeded();
        Run("encrypt data --passphrase-file accented --format age --work-factor 10").Succeeded();

        AssertIsData(Run("decrypt data.age --passphrase-file accented -o -").Succeeded().Output);
        AssertOpens("data.age", FileSecret.FromPassphrase("caf\u00E9"));
    }

    [Theory]
    [InlineData("-r")]
    [InlineData("--key-file")]
    public void AContextThatLooksLikeAnOptionDoesNotTurnIcuOff(string context)
    {
        Box.Write("accented", "cafe\u0301");

        Run($"encrypt data --context {context} --passphrase-file accented --memory 8").Succeeded();

        byte[] bytes = System.Text.Encoding.UTF8.GetBytes(context);
        AssertOpens("data.cb2", FileSecret.FromPassphrase("caf\u00E9"), new() { Context = bytes });
    }

    [Fact]
    public void IcuIsFoundUnderTheNameThatSuseGivesIt()
    {
        const string Libraries = "/usr/lib/x86_64-linux-gnu";
        string[] icu = Directory.Exists(Libraries) ? Directory.GetFiles(Libraries, "libicu*.so.??.?") : [];
        Assert.SkipWhen(icu.Length == 0, "This looks for ICU where Debian has it on x64.");
        Box.Write("accented", "caf\u00E9");
        HideIcu();
        foreach (string path in icu)
        {
            File.CreateSymbolicLink(Box.PathOf($"lib/{Path.GetFileName(path).Replace(".so.", ".so.suse")}"), path);
        }

        Run("encrypt data --passphrase-file accented --memory 8").Succeeded();
    }

    // The loader gives up at the first file of the right name.
    private void HideIcu()
    {
        Box.Environment["LD_LIBRARY_PATH"] = Directory.CreateDirectory(Box.PathOf("lib")).FullName;
        for (int major = 50; major < 120; major++)
        {
            Array.ForEach(["", ".1", ".2", ".3"], minor => Box.Write($"lib/libicuuc.so.{major}{minor}", ""));
        }
    }
}
