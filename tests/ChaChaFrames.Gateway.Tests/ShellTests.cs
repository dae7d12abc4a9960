using static ChaChaFrames.Gateway.Tests.Workbench;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>Paths, arguments and standard streams as shells, cron and other programs hand them over.</summary>
public sealed class ShellTests : IDisposable
{
    private const string Key = "fbc383ada632c24d22371418afaec16c4f1965d7ebe0d13e1180b3802e2fa38e";

    private readonly Workbench _bench = new();

    public ShellTests() => WriteCapture(3);

    public void Dispose() => _bench.Dispose();

    [Fact]
    public async Task TwoDotsAfterALinkLeadWhereTheyDoForCat()
    {
        Child script = await _bench.Script("""
            mkdir -p a/b && ln -s a/b link && mv capture a && mv devices.json a && echo decoy >devices.json &&
            "$@" add-device new --devices link/../devices.json >/dev/null &&
            "$@" decode link/../capture --devices link/../devices.json --state link/../state
            """).ExitsAsync(0);
        Assert.Equal([0, 1, 2], script.Values);
        Assert.Contains("\"new\"", File.ReadAllText(_bench.PathOf("a/devices.json")));
        Assert.True(File.Exists(_bench.PathOf("a/state/decode.counters")));
        Assert.Equal("decoy\n", File.ReadAllText(_bench.PathOf("devices.json")));
    }

    [Theory]
    [InlineData(@"add-device x --devices $'caf\xe9.json'", 2, "not UTF-8")]
    [InlineData("decode --devices devices.json --state= capture </dev/null", 2, "--state is empty")]
    [InlineData($"decode capture --devices {Key} --state state", 3, "looks like a key")]
    [InlineData($"decode capture {Files} --key {Key}", 2, "no option '--key'")]
    [InlineData($"decode {Files} <&-", 3, "standard input")]
    [InlineData($"decode capture {Files} >&-", 3, "standard output")]
    [InlineData($"decode capture {Files} >/dev/full", 3, "may be lost")]
    [InlineData($"decode none {Files} 2>/dev/full", 3, null)]
    [InlineData($"decode capture {Files} 2>/dev/full", 0, null)]
    public async Task AnOddCommandLineGetsItsExitCodeAndShowsNoKey(string line, int code, string? message)
    {
        Assert.SkipWhen(line.Contains("/dev/full") && !File.Exists("/dev/full"), "There is no /dev/full.");
        Assert.DoesNotContain(Key, (await _bench.Script($"\"$@\" {line}").ExitsAsync(code, message)).ToString());
    }

    [Fact]
    public async Task FilesThatAnotherProgramHasLockedAreReadAndALogIsAppendedTo()
    {
        await _bench.Script(
            $"echo old >log; flock devices.json flock capture \"$@\" decode capture {Files} >>log", "flock")
            .ExitsAsync(0);
        Assert.Matches("""^old\n({.*}\n){3}$""", File.ReadAllText(_bench.PathOf("log")));
    }

    [Fact]
    public async Task ANonBlockingPipeIsWaitedOn()
    {
        WriteCapture(3000);
        const string NonBlocking = "perl -MFcntl -e 'fcntl(STDOUT, F_SETFL, O_NONBLOCK) or die; exec @ARGV'";

        // The reader takes one line, and then lets the pipe fill.
        Child script = await _bench.Script(
            $"{NonBlocking} \"$@\" decode capture {Files} | {{ read -r line; echo \"$line\"; sleep 0.5; cat; }}",
            "perl")
            .ExitsAsync(0);
        Assert.Equal(Enumerable.Range(0, 3000), script.Values);
    }

    [Fact]
    public async Task AFileSizeLimitIsAFailedWriteAndItsTornLineSpoilsNoOther()
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "Only Linux lets the tool read the end of its output.");
        WriteCapture(100);

        // With W^X the runtime keeps its code in a file, which the limit would cover too.
        await _bench.Script($"ulimit -f 1; DOTNET_EnableWriteXorExecute=0 \"$@\" decode capture {Files} >>log")
            .ExitsAsync(3, "File too large");
        await _bench.Script($"\"$@\" decode capture --devices devices.json --state new >>log").ExitsAsync(0);
        Assert.Matches("""^({.*}\n)+{[^}\n]*\n({[^{]*}\n){100}$""", File.ReadAllText(_bench.PathOf("log")));
    }

    [Fact]
    public async Task AFileSizeLimitOnTheCountersIsAFailedWrite()
    {
        using (var counters = new FileCounterStore(_bench.PathOf("state/send.counters")))
        {
            counters.Write(
                FrameDirection.ToNode, [.. Enumerable.Range(0, 99).Select(n => KeyValuePair.Create((uint)n, 1UL))]);
        }

        await _bench
            .Script("ulimit -f 1; DOTNET_EnableWriteXorExecute=0 \"$@\" advance --state state --number 7 --past 9")
            .ExitsAsync(3, "send.counters would be larger");
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task WhileNothingReadsStandardErrorFramesGoOnAndSoDoesTheExit(bool isReadAtLast)
    {
        // The shell holds the pipe open, and reads nothing.
        Child decode = _bench.Script($"mkfifo errors; exec 3<>errors; exec \"$@\" decode {Files} 2>errors", "mkfifo");
        Frame[] frames = _bench.Readings(2);
        IEnumerable<Frame> flood = Enumerable.Repeat(frames[0], Log.MostWaiting + 2000).Append(frames[1]);
        byte[] input = [.. flood.SelectMany(frame => frame.Bytes.ToArray())];
        Task writing = decode.Input.WriteAsync(input, Wait.Token).AsTask();
        await decode.PrintsAsync(":1}");
        await writing;
        if (isReadAtLast)
        {
            await _bench.Program("grep", "-m1", "Notices dropped.*: [1-9]", "errors").ExitsAsync(0);
        }

        await decode.TerminateAsync();
    }

    [Fact]
    public void TheToolStartsWithOnlyTheDotnetRuntime() => Assert.DoesNotContain(
        "AspNetCore",
        File.ReadAllText(Path.ChangeExtension(typeof(Forwarder).Assembly.Location, "runtimeconfig.json")));

    private void WriteCapture(int frames) =>
        File.WriteAllBytes(
            _bench.PathOf("capture"), [.. _bench.Readings(frames).SelectMany(frame => frame.Bytes.ToArray())]);
}
