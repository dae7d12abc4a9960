using System.Collections.Concurrent;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>The firmware on QEMU, with the real gateway, mosquitto and monitor.</summary>
public sealed class EmulatedNodeTests : IDisposable
{
    private const string Reading = """{"device":"bts-01","register":0,"name":"temperature","value":""";

    private readonly Workbench _bench = new();

    public void Dispose() => _bench.Dispose();

    [Fact]
    public async Task TheWholeChainWorksThroughNoiseAReplayAndAKill()
    {
        await _bench.RequireAsync("arm-none-eabi-gcc", "nano.specs");
        await _bench.Program("qemu-system-arm", "--version").ExitsAsync(0);
        await _bench.StartBrokerAsync();
        ConcurrentQueue<Frame> up = [], down = [];
        await using BrokerConnection upTap = await _bench.TapAsync(FrameDirection.FromNode, f => up.Enqueue(f.Clone()));
        await using BrokerConnection downTap =
            await _bench.TapAsync(FrameDirection.ToNode, f => down.Enqueue(f.Clone()));

        using var cable = new Cable();
        int port = Workbench.FreePort();
        using var node = new EmulatedNode(_bench, port);
        await node.Console.SaysAsync("is running");
        Child monitor = _bench.Tool($"monitor --broker {_bench.Url} {Workbench.Files}");
        _bench.Tool($"gateway --serial tcp://127.0.0.1:{cable.Port} --broker {_bench.Url} --number 7");
        await cable.JoinAsync(port, Noise.Stream(new Random(1), 50));
        await monitor.PrintsAsync(Reading);

        // Many times the ring buffer, and then a false header that only the timeout clears.
        await cable.SendToNodeAsync([.. Noise.Stream(new Random(2), 100), 0xA5, 0x5A, 0x00, 0x04]);
        const string Relay = """{"device":"bts-01","register":5,"name":"relay1","value":-7}""";
        Assert.Equal([Relay], (await _bench.Request("set relay1 -7").ExitsAsync(0)).Output);
        await monitor.PrintsAsync(Relay, times: 2);
        Assert.Matches("\"value\":2[23]\\d", (await _bench.Request("get voltage1").ExitsAsync(0)).Output.Single());
        string text = $"{new string('x', 60)}ok";
        Assert.Contains(text, (await _bench.Request($"set status {text}").ExitsAsync(0)).Output.Single());
        await _bench.Request("set temperature 5.5").ExitsAsync(1, "refused");
        await Wait.UntilAsync(() => down.Count == 4);
        await cable.SendToNodeAsync(down.First().Bytes.ToArray());
        await node.Console.SaysAsync("Refused a replay");

        node.Dispose();
        using var restarted = new EmulatedNode(_bench, port);
        await restarted.Console.SaysAsync("is running");
        await cable.JoinAsync(port, []);
        await cable.SendToNodeAsync([.. down.SelectMany(frame => frame.Bytes.ToArray())]);
        await restarted.Console.SaysAsync("Refused a replay", times: 4);
        await monitor.PrintsAsync(Reading, times: monitor.Output.Count(line => line.Contains(Reading)) + 2);
        await _bench.Request("set relay1 1").ExitsAsync(0);
        await restarted.Console.SaysAsync("relay1 is now 1");

        Assert.Equal(
            ["relay1 is now -7", "relay1 is now 1"],
            node.Console.Errors.Concat(restarted.Console.Errors).Where(line => line.Contains("is now")));
        int heard = up.Count;
        await Wait.UntilAsync(() => up.Count > heard);
        ulong[] counters = [.. up.SelectMany(CounterOf)];
        Assert.Equal(counters.Distinct().Order(), counters);
    }

    [Fact]
    public async Task ItsRelayIsSwitchedFromThePage()
    {
        const string Relay = "[data-register=relay1]";
        await _bench.RequireAsync("arm-none-eabi-gcc", "nano.specs");
        await _bench.Program("qemu-system-arm", "--version").ExitsAsync(0);
        await using Browser tab = await Chromium.OpenTabAsync();
        await _bench.StartBrokerAsync();
        int port = Workbench.FreePort();
        using var node = new EmulatedNode(_bench, port);
        await node.Console.SaysAsync("is running");
        _bench.Tool($"gateway --serial tcp://127.0.0.1:{port} --broker {_bench.Url} --number 7");
        using PageClient page =
            await PageClient.OfAsync(_bench.Tool($"monitor --broker {_bench.Url} {Workbench.Files} --web 0"));

        await tab.Page.GoToAsync(page.Url.ToString());
        await tab.ShowsAsync("tbody .badge", "^Live");
        await tab.GoAsync("#/device/7");
        await tab.ShowsAsync($"{Relay} .text", "^Off$");
        await tab.Page.ClickAsync($"{Relay} [value='1']");
        await tab.ShowsAsync($"{Relay} :is(.text, .request)", @"^On\|Confirmed: On");
        await node.Console.SaysAsync("relay1 is now 1");
    }

    // Frames in the noise are not the node's.
    private static IEnumerable<ulong> CounterOf(Frame frame) =>
        frame.TryGetSealedHeader(out SealedHeader header) && header.DeviceNumber == 7 ? [header.Counter] : [];
}
