using System.Collections.Concurrent;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>What the counters in a state folder do for the real processes when they die or lose them.</summary>
public sealed class StateTests : IDisposable
{
    private readonly Workbench _bench = new();

    public void Dispose() => _bench.Dispose();

    [Fact]
    public async Task ANodeKilledAtRandomMomentsUsesNoCounterTwice()
    {
        await Task.WhenAll(_bench.StartBrokerAsync(), _bench.StartLineAsync());
        await _bench.StartGateway().SaysAsync("Connected", times: 2);
        ConcurrentQueue<ulong> counters = [];
        await using BrokerConnection tap = await _bench.TapAsync(FrameDirection.FromNode, frame =>
            counters.Enqueue(frame.TryGetSealedHeader(out SealedHeader header) ? header.Counter : 0));

        var random = new Random(1);
        for (int run = 0; run < 8; run++)
        {
            Child node = _bench.StartNode("0.01");
            await node.SaysAsync("Connected");
            await Task.Delay(random.Next(100), Wait.Token);
            node.Kill();
        }

        int seen = counters.Count;
        _bench.StartNode("0.01");
        await Wait.UntilAsync(() => counters.Count > seen + 200);
        ulong[] all = [.. counters];
        Assert.Equal(all.Distinct().Order(), all);
    }

    [Fact]
    public async Task ASenderThatLostItsStateIsRefusedUntilItIsAdvanced()
    {
        await Task.WhenAll(_bench.StartBrokerAsync(), _bench.StartLineAsync());
        Child gateway = _bench.StartGateway(), node = _bench.StartNode("1000");
        await Task.WhenAll(gateway.SaysAsync("Connected", times: 2), node.SaysAsync("Connected"));
        await _bench.Request("set relay1 1").ExitsAsync(0);
        Directory.Delete(_bench.PathOf("state"), recursive: true);

        await _bench.Request("set relay1 2", timeout: 1).ExitsAsync(3, "No reply from device 7");
        await node.SaysAsync("its counter 1 is not above 1");
        await _bench.Tool("advance --state state --number 7 --past 500").PrintsAsync("has counter 501");
        await _bench.Request("set relay1 3").ExitsAsync(0);
        await node.PrintsAsync("\"value\":3");
        Assert.Equal(2, node.Output.Count);
    }

    [Fact]
    public async Task ANodeThatHasUsedUpItsCountersSaysSo()
    {
        await _bench.StartLineAsync();
        await _bench.Tool($"advance --node --state node-state --number 7 --past {FrameSender.MaxCounter - 1}")
            .ExitsAsync(0);
        await _bench.StartNode("1").ExitsAsync(1, "are used up");
    }

    [Fact]
    public async Task ACounterThatCannotBeFlushedIsAFailure()
    {
        new FileCounterStore(_bench.PathOf("state/send.counters")).Dispose();
        Child probe = await _bench.Script("strace -o /dev/null true && echo allowed; true", "strace").ExitsAsync(0);
        Assert.SkipWhen(probe.Output.IsEmpty, "Tracing is not allowed here.");
        await _bench.Script(
            "strace -f -o /dev/null -e fsync -e inject=fsync:error=EIO "
            + "\"$@\" advance --state state --number 7 --past 9")
            .ExitsAsync(3, "could not be flushed");
    }

    [Fact]
    public async Task ASecondRequestToOneDeviceSaysWhatItWaitedFor()
    {
        using var first = new FileCounterStore(_bench.PathOf("state/replies-7.counters"));
        await _bench.Request("get relay1", timeout: 1).ExitsAsync(3, "Another request to device 7 is still");
    }

    [Fact]
    public async Task AValueThatIsTooLongIsRefusedWithItsSize() =>
        await _bench.Request($"set 255 {new string('x', 977)}").ExitsAsync(2, "needs 1025 bytes of data");

    [Fact]
    public async Task ARequestPassesOverRepliesThatNameAnother()
    {
        await _bench.StartBrokerAsync();
        using DevicesFile devices = DevicesFile.Load(_bench.PathOf("devices.json"));
        using var counters = new FileCounterStore(_bench.PathOf("node.counters"));
        var sender = new FrameSender(FrameDirection.FromNode, counters);
        bool asked = false;
        await using BrokerConnection node = await _bench.TapAsync(FrameDirection.ToNode, _ => asked = true);

        Child get = _bench.Request("get relay1");
        await Wait.UntilAsync(() => asked);
        foreach (Message message in (Message[])[
            Message.ForValue(5, RegisterValue.FromInteger(10)),
            Message.ForReply(5, 2, RegisterValue.FromInteger(20)),
            Message.ForReply(5, 1, RegisterValue.FromInteger(30))])
        {
            await node.SendAsync(sender.Seal(devices.Find(7), message), Wait.Token);
        }

        Assert.EndsWith(":30}", Assert.Single((await get.ExitsAsync(0)).Output));
    }

    [Fact]
    public async Task AMonitorWithASessionGetsWhatItMissedAndRefusesWhatItHasSeen()
    {
        await _bench.StartBrokerAsync();
        KnownAnswer[] answers = KnownAnswer.Load("frames.json");
        string command = $"monitor --broker {_bench.Url} {Workbench.Files} --client-id mine";
        await using BrokerConnection gateway = await _bench.TapAsync(FrameDirection.ToNode, _ => { });
        Child first = _bench.Tool(command);
        await first.SaysAsync("Connected");
        await gateway.SendAsync(Frame.Parse(answers[0].Bytes("frame")).Frame, Wait.Token);
        await first.PrintsAsync("27.5");
        first.Kill();

        await gateway.SendAsync(Frame.Parse(answers[0].Bytes("frame")).Frame, Wait.Token);
        await gateway.SendAsync(Frame.Parse(answers[3].Bytes("frame")).Frame, Wait.Token);
        Child second = _bench.Tool(command);
        await Task.WhenAll(second.SaysAsync("a replay"), second.PrintsAsync("230"));
        Assert.Single(second.Output);
    }

    // The names of the files are part of what users have stored.
    [Fact]
    public void TheFilesKeepTheirNames() => Assert.Equal(
        ["monitor", "decode", "send", "replies-7", "node-7-send", "node-7-receive", "history.sqlite", "web.token",
            "unanswered.json"],
        (string[])[
            StateFolder.Monitor, StateFolder.Decode, StateFolder.ServerSending,
            StateFolder.Replies(7), StateFolder.NodeSending(7), StateFolder.NodeReceiving(7),
            StateFolder.History, StateFolder.Token, StateFolder.Unanswered]);
}
