using System.Net;
using System.Net.Sockets;

namespace ChaChaFrames.Gateway.Tests;

public sealed class SerialTests : IDisposable
{
    private const string Node = "node --devices devices.json --state state --number 7 --interval 0.05";

    private readonly Workbench _bench = new();

    public void Dispose() => _bench.Dispose();

    [Fact]
    public async Task ASerialServerIsReachedOverTcpAndAgainAfterItHangsUp()
    {
        using var server = new TcpListener(IPAddress.Loopback, 0);
        server.Start();
        Child node = _bench.Tool($"{Node} --serial tcp://{server.LocalEndpoint}");
        for (int value = 1; value <= 2; value++)
        {
            using TcpClient line =
                await server.AcceptTcpClientAsync(Wait.Token).AsTask().WaitAsync(Wait.Patience, Wait.Token);
            using var reader = new FrameReader(line.GetStream());
            Assert.Equal(ParseStatus.Success, (await reader.ReadAsync(Wait.Token))?.Status);

            Frame write =
                _bench.Seal([Message.ForValue(5, RegisterValue.FromInteger(value))], 7, FrameDirection.ToNode)[0];
            await line.GetStream().WriteAsync(write.Bytes, Wait.Token);
            await node.PrintsAsync($":{value}}}");
        }
    }

    [Theory]
    [InlineData("", "DTR up, RTS up")]
    [InlineData("--no-dtr", "DTR low, RTS low")]
    public async Task TheRealToolLeavesTheLinesAsItWasTold(string option, string expected)
    {
        Assert.SkipUnless(OperatingSystem.IsLinux(), "The stand-in for the driver is for Linux.");
        await _bench.StartLineAsync();
        string source = Workbench.Fixture("modem_lines.c");
        await _bench.Program("gcc", "-Wall", "-Wextra", "-Werror", "-shared", "-fPIC", "-o", "lines.so", source)
            .ExitsAsync(0);
        Child node = _bench.Script($"LD_PRELOAD=./lines.so exec \"$@\" {Node} --serial node.tty {option}");
        await node.SaysAsync("Connected");
        node.Kill();

        // Each line changes once at most, since a pulse resets some boards.
        Assert.Equal(expected, node.Output.Last());
        Assert.DoesNotMatch("(DTR|RTS) low.*\\1 up", string.Join(' ', node.Output));
    }

    // A pseudo-terminal has no such lines, and no test may assume a real port. So this one stands in for the driver.
    [Theory]
    [InlineData(true, true, "up")]
    [InlineData(false, true, "low")]
    [InlineData(true, false, "up low")]
    public void DtrAndRtsAreUpAsThePortOpensUnlessToldOrItHasNone(bool raise, bool hasLines, string expected)
    {
        List<string> attempts = [];
        SerialLine.OpenPort("COM3", 9600, raise, port =>
        {
            Assert.Equal(port.DtrEnable, port.RtsEnable);
            attempts.Add(port.DtrEnable ? "up" : "low");
            return port.DtrEnable && !hasLines ? throw new IOException() : Stream.Null;
        });
        Assert.Equal(expected, string.Join(' ', attempts));
    }
}
