using static ChaChaFrames.Gateway.Tests.Workbench;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>The real tool, in what needs no other program.</summary>
public sealed class CommandTests : IDisposable
{
    private static readonly byte[] Capture =
        [.. "boot\r\n"u8, 0xA5, 0x5A, 0, 4, .. KnownAnswer.Load("frames.json").SelectMany(a => a.Bytes("frame"))];

    private static readonly string[] Decoded =
    [
        """{"device":"bts-01","register":0,"name":"temperature","value":27.5}""",
        """{"device":"bts-01","register":3,"name":"voltage1","value":230}""",
        """{"device":"bts-01","register":255,"name":"status","value":"ok \u00B0C"}""",
    ];

    private readonly Workbench _bench = new();

    public void Dispose() => _bench.Dispose();

    [Fact]
    public async Task TheDemoShowsReadingsASwitchAndTwoRefusals()
    {
        Child demo = await _bench.Tool("demo").ExitsAsync(0);
        Assert.Matches(
            "(?s)temperature.*\"relay1\",\"value\":0.*\"relay1\",\"value\":1.*a replay.*tag is wrong.*it applied: 1",
            string.Join('\n', demo.Output));
        Assert.Empty(demo.Errors);
    }

    [Fact]
    public async Task DecodePrintsEachValueOnceAndRefusesDamagedState()
    {
        File.WriteAllBytes(_bench.PathOf("capture"), Capture);
        Child first = await _bench.Tool($"decode capture {Files}").ExitsAsync(0, "start from zero");
        Assert.Equal(Decoded, first.Output);
        Assert.Matches(
            "(?s)byte 0: it is not a frame.*byte 6: the frame is cut short.*other direction.*another device ID"
            + ".*accepted: 3; refused: 3. Bytes of noise: 10",
            string.Join('\n', first.Errors));

        Child second = await _bench.Tool($"decode capture {Files}").ExitsAsync(0, "its counter 5 is not above 5");
        Assert.Empty(second.Output);

        File.WriteAllBytes(_bench.PathOf("state/decode.counters"), []);
        Assert.Empty((await _bench.Tool($"decode capture {Files}").ExitsAsync(1, "is damaged")).Output);
    }

    [Fact]
    public async Task DecodeFollowsALivePipe()
    {
        Child decode = _bench.Tool($"decode {Files}");
        decode.Input.Write(Capture);
        decode.Input.Flush();
        await decode.PrintsAsync("status");
        decode.Input.Close();
        Assert.Equal(Decoded, (await decode.ExitsAsync(0, "did not come in time")).Output);
    }

    [Fact]
    public async Task DevicesAddedAtOnceAreAllKept()
    {
        await Task.WhenAll(
            Enumerable.Range(0, 4).Select(i => _bench.Tool($"add-device d{i} --devices new/d.json").ExitsAsync(0)));
        using DevicesFile file = DevicesFile.Load(_bench.PathOf("new/d.json"));
        Assert.Equal([1u, 2u, 3u, 4u], file.Devices.Keys.Order().ToArray());
        Assert.Equal(
            BaseStation.CreateRegisters().Select(r => (r.Id, r.Name, r.Type, r.IsWritable)),
            file.Registers.Select(r => (r.Id, r.Name, r.Type, r.IsWritable)));
    }

    [Theory]
    [InlineData("monitor --broker URL", 2, "--devices")]
    [InlineData($"monitor --broker http://127.0.0.1 {Files}", 2, "--broker must be")]
    [InlineData($"monitor --broker mqtt://ann:secret@127.0.0.1 {Files}", 2, "--password-file")]
    [InlineData($"monitor --broker URL --ca-file x {Files}", 2, "mqtts://")]
    [InlineData($"monitor --broker mqtts://127.0.0.1 --ca-file devices.json {Files}", 1, "no PEM certificate")]
    [InlineData($"monitor --broker URL --prefix a/# {Files}", 2, "--prefix")]
    [InlineData("monitor --broker URL --devices none.json --state s", 3, "add-device makes one")]
    [InlineData("gateway --broker URL --serial x --number -1", 2, "--number must be")]
    [InlineData($"get relay1 --number 9 --broker URL {Files}", 2, "no device with the number 9")]
    [InlineData($"get \u001b[2J --number 7 --broker URL {Files}", 2, "no register \\x1b[2J. It has: temperature")]
    [InlineData($"set temperature 21,5 --number 7 --broker URL {Files}", 2, "such as 21.5")]
    [InlineData($"set relay1 on --number 7 --broker URL {Files}", 2, "whole number")]
    [InlineData($"get relay1 --number 7 --broker URL {Files}", 3, "Cannot connect to")]
    [InlineData("decode --devices devices.json --state devices.json", 2, "--state needs a folder")]
    [InlineData($"decode none.bin {Files}", 3, "none.bin")]
    [InlineData("add-device bts-02 --devices devices.json", 2, "already has device 8")]
    [InlineData("add-device --devices devices.json --force", 2, "no option '--force'")]
    [InlineData("set relay1 -1 --number 7 --broker URL --devices devices.json", 2, "--state")]
    [InlineData("gateway --broker URL --serial tcp://127.0.0.1 --number 7", 2, "tcp://HOST:PORT")]
    [InlineData($"monitor --broker URL --mqtt-version 4 {Files}", 2, "5 or 3.1.1")]
    [InlineData($"monitor --broker ws://127.0.0.1 --cert-file x {Files}", 2, "--cert-file needs")]
    [InlineData($"monitor --broker wss://127.0.0.1 --cert-file devices.json {Files}", 1, "must hold a PEM certificate")]
    [InlineData($"monitor --broker URL --web localhost:65536 {Files}", 2, "--web must be")]
    [InlineData($"monitor --broker URL --silent-after 5 {Files}", 2, "--silent-after needs --web")]
    [InlineData($"monitor --broker URL --web 0 --web-token-file devices.json {Files}", 1, "16 or more ASCII")]
    public async Task AMistakeGetsAMessageAndItsExitCode(string commandLine, int code, string message)
    {
        Child tool = await _bench.Tool(commandLine.Replace("URL", _bench.Url)).ExitsAsync(code, message);
        Assert.Empty(tool.Output);
        Assert.DoesNotContain("secret", tool.ToString());
        Assert.DoesNotContain("no option '-1'", tool.ToString());
    }
}
