using System.Collections.Concurrent;
using static ChaChaFrames.Gateway.Tests.Workbench;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>Brokers that are older, stricter or shared, and sessions that are not what was asked for.</summary>
public sealed class BrokerKindTests : IDisposable
{
    private readonly Workbench _bench = new();
    private readonly ConcurrentQueue<Notice> _notices = [];
    private readonly ConcurrentQueue<uint> _heard = [];

    public void Dispose() => _bench.Dispose();

    [Fact]
    public async Task ABrokerWithOnlyTheOlderVersionIsAskedAgainInThat()
    {
        using var broker = new ScriptedBroker(level => [0, (byte)(level == 4 ? 0 : 1)]);
        await using BrokerConnection connection = await ConnectAsync(new Broker(new Uri(broker.Url)));
        await connection.SendAsync(_bench.Readings(1)[0], Wait.Token);

        Assert.Equal(
            [(ScriptedBroker.Connect, 5), (ScriptedBroker.Connect, 4), (ScriptedBroker.Subscribe, 4),
                (ScriptedBroker.Publish, 4)],
            broker.Packets);
        Assert.False(connection.ReceiveAsync(Wait.Token).IsCompleted);
        await _bench.Tool($"monitor --broker {broker.Url} --mqtt-version 5 {Files}").ExitsAsync(3, "version of MQTT");
    }

    [Fact]
    public async Task TheOlderVersionKeepsASessionAtMosquitto()
    {
        Child broker = await _bench.StartBrokerAsync();
        string command = $"monitor --broker {_bench.Url} --mqtt-version 3.1.1 --client-id old {Files}";
        Child first = _bench.Tool(command);
        await Task.WhenAll(first.SaysAsync("Connected"), broker.SaysAsync("as old (p2, c0"));
        await first.TerminateAsync();

        await _bench.PublishAsync(_bench.Readings(100));
        Child second = _bench.Tool(command);
        await second.PrintsAsync(":99}");
        Assert.Equal(Enumerable.Range(0, 100), second.Values);
        Assert.Contains(first.Errors, line => line.Contains("had no session for the client ID old"));
        Assert.DoesNotContain(second.Errors, line => line.Contains("had no session"));
    }

    [Fact]
    public async Task ASessionThatARestartLostIsReported()
    {
        Child broker = await _bench.StartBrokerAsync();
        await RunLinksAsync([_bench.Broker with { ClientId = "mine" }], async () =>
        {
            await SeesAsync("Connected");
            broker.Kill();
            await _bench.StartBrokerAsync();
            await SeesAsync("had no session for the client ID mine", times: 2);
        });
    }

    [Fact]
    public async Task AShorterSessionIsReportedAndAShorterKeepAliveIsKept()
    {
        // The properties are a session of 60 s and a keep-alive of 1 s.
        using var broker = new ScriptedBroker(_ => [0, 0, 8, 0x11, 0, 0, 0, 60, 0x13, 0, 1]);
        await using BrokerConnection connection = await ConnectAsync(new(new Uri(broker.Url)) { ClientId = "mine" });
        await SeesAsync("keeps the session for only 60 s");

        // At our own 15 s, five pings would outlast the wait.
        await Wait.UntilAsync(() => broker.Packets.Count(packet => packet.Type == ScriptedBroker.Ping) >= 5);
    }

    [Fact]
    public async Task ARefusedClientIdEndsTheCommand()
    {
        using var broker = new ScriptedBroker(_ => [0, 0x85, 0]);
        await _bench.Tool($"monitor --broker {broker.Url} --client-id mine {Files}")
            .ExitsAsync(3, "it refused the client ID mine");
    }

    [Fact]
    public async Task ABrokerWithOnlyQosZeroIsNamedAndUsed()
    {
        await _bench.StartBrokerAsync("allow_anonymous true\nmax_qos 0");
        await using BrokerConnection listener = await ConnectAsync(_bench.Broker, hearing: FrameDirection.FromNode);
        await _bench.PublishAsync(_bench.Readings(3));
        await Wait.UntilAsync(() => _heard.Count == 3);
        await SeesAsync("offers only QoS 0");
    }

    [Fact]
    public async Task TwoClientsWithOneIdAreTold()
    {
        await _bench.StartBrokerAsync();
        Broker twin = _bench.Broker with { ClientId = "twin" };
        await RunLinksAsync([twin, twin], () => SeesAsync("may have the client ID twin"));

        // Newer brokers give the reason.
        using var newer = new ScriptedBroker(_ => [0, 0, 0]) { Afterwards = [0xE0, 2, 0x8E, 0] };
        await RunLinksAsync(
            [twin with { Url = new Uri(newer.Url) }], () => SeesAsync("another process has the client ID"));
    }

    [Fact]
    public async Task UnderAKeptSessionOnlyThePresentTopicsCount()
    {
        Child mosquitto = await _bench.StartBrokerAsync("allow_anonymous true\nlog_type all");
        Broker broker = _bench.Broker with { ClientId = "gateway" };
        await (await ConnectAsync(broker, 7)).DisposeAsync();
        await CommandAsync(7);

        await using BrokerConnection renumbered = await ConnectAsync(broker, 8);
        await CommandAsync(8);
        await Wait.UntilAsync(() => !_heard.IsEmpty);
        Assert.Equal([8u], _heard);
        await Task.WhenAll(SeesAsync("Ignoring frames/7/down"), mosquitto.SaysAsync("UNSUBSCRIBE from gateway"));

        async Task CommandAsync(uint number)
        {
            await using BrokerConnection server = await _bench.TapAsync(FrameDirection.FromNode, _ => { }, number);
            await server.SendAsync(_bench.Seal([Message.ForRead(5)], number, FrameDirection.ToNode)[0], Wait.Token);
        }
    }

    [Theory]
    [InlineData("frames", "frames/7/up", true)]
    [InlineData("frames", "old/7/up", false)]
    [InlineData("frames", "frames/7/down", false)]
    [InlineData("$share/group/site/a", "site/a/7/up", true)]
    public void AMonitorsTopicsAreThoseUnderItsPrefix(string prefix, string topic, bool counts)
    {
        Assert.Equal(counts, Topics.FromAllNodes(prefix).Includes(topic));
        Assert.Equal(counts, Topics.FromNodes(prefix, [7, 8]).Includes(topic));
    }

    [Fact]
    public void ARequestLeavesTheGroupOfASharedSubscription()
    {
        Topics topics = Topics.OfDevice("$share/group/site/a", 7, FrameDirection.FromNode);
        Assert.Equal(("site/a/7/up", "site/a/7/down"), (Assert.Single(topics.Filters), topics.Outgoing));
    }

    [Fact]
    public async Task MonitorsWithSeparateFilesShareAFleet()
    {
        await _bench.StartBrokerAsync();
        string text = File.ReadAllText(_bench.PathOf("devices.json"));
        string others = MoreDevices(450);
        File.WriteAllText(_bench.PathOf("7.json"), text.Replace("\"Number\": 8", "\"Number\": 9"));
        File.WriteAllText(_bench.PathOf("8.json"), text.Replace("{ \"number\": 7", others + "{ \"number\": 10"));
        Child[] monitors = [.. "78".Select(n =>
            _bench.Tool($"monitor --broker {_bench.Url} --devices {n}.json --state s{n} --only-listed"))];
        await Task.WhenAll(monitors.Select(monitor => monitor.SaysAsync("Connected")));

        // Each monitor's last frame follows one of the other's.
        Frame[] of7 = _bench.Readings(2, 7);
        await _bench.PublishAsync(of7[..1], 7);
        await _bench.PublishAsync(_bench.Readings(2, 8), 8);
        await _bench.PublishAsync(of7[1..], 7);
        await Task.WhenAll(monitors[0].PrintsAsync("bts-01", times: 2), monitors[1].PrintsAsync("bts-02", times: 2));
        foreach (Child monitor in monitors)
        {
            Assert.Equal("Frames accepted: 2; refused: 0.", (await monitor.TerminateAsync()).Errors.Last());
        }
    }

    [Theory]
    [InlineData("5")]
    [InlineData("3.1.1")]
    public async Task SubscriptionsKeepToTheBrokersLimitOnPackets(string version)
    {
        await _bench.StartBrokerAsync("allow_anonymous true\nmax_packet_size 2048");
        string text = File.ReadAllText(_bench.PathOf("devices.json"));
        File.WriteAllText(_bench.PathOf("devices.json"), text.Replace("{ \"number", MoreDevices(300) + "{ \"number"));
        Child monitor = _bench.Tool($"monitor --broker {_bench.Url} {Files} --only-listed --mqtt-version {version}");
        await monitor.SaysAsync("Connected");
        await _bench.PublishAsync(_bench.Readings(1, 8), 8);
        await monitor.PrintsAsync("bts-02");
    }

    [Fact]
    public async Task AFrameOverTheBrokersLimitIsDroppedAndTheNextOneLeaves()
    {
        await _bench.StartBrokerAsync("allow_anonymous true\nmax_packet_size 200");
        await using BrokerConnection listener = await ConnectAsync(_bench.Broker, hearing: FrameDirection.FromNode);
        int[] lengths = [500, 100];
        Frame[] frames = _bench.Seal(lengths.Select(n => Message.ForValue(255, RegisterValue.FromString(new('x', n)))));
        Link link = _bench.Broker.CreateLink(7, FrameDirection.ToNode, Hear, _notices.Enqueue);
        Task<bool[]> sent = Task.WhenAll(frames.Select(frame => link.SendAsync(frame, Wait.Token)));
        await Jobs.RunTogetherAsync(Wait.Token, link.RunAsync, _ => Wait.UntilAsync(() => sent.IsCompleted));
        bool[] taken = await sent;
        Assert.Equal([false, true], taken);
        await Task.WhenAll(SeesAsync("does not fit its packets of 200"), Wait.UntilAsync(() => _heard.Count == 1));
    }

    [Fact]
    public async Task ASharedSubscriptionIsWarnedOf() =>
        await _bench.Tool($"monitor --broker {_bench.Url} {Files} --prefix $share/g/frames")
            .SaysAsync("replays are not refused across the group");

    [Fact]
    public async Task WithTheManualsSettingsAQueueOutlivesAKillOfMosquitto()
    {
        const string Settings =
            "allow_anonymous true\npersistence true\npersistence_location ./\nautosave_interval 1\nlog_type all";
        Child broker = await _bench.StartBrokerAsync(Settings);
        Broker kept = _bench.Broker with { ClientId = "mine" };
        await (await ConnectAsync(kept, hearing: FrameDirection.FromNode)).DisposeAsync();
        await _bench.PublishAsync(_bench.Readings(100));

        // A save has ended when the next one is announced.
        await broker.SaysAsync("Saving", times: broker.Errors.Count(line => line.Contains("Saving")) + 2);
        broker.Kill();
        await _bench.StartBrokerAsync(Settings);
        await using BrokerConnection again = await ConnectAsync(kept, hearing: FrameDirection.FromNode);
        await Wait.UntilAsync(() => _heard.Count == 100);
    }

    private ValueTask Hear(ParseResult result, CancellationToken cancellation)
    {
        _heard.Enqueue(result.Frame.TryGetSealedHeader(out SealedHeader header) ? header.DeviceNumber : 0);
        return ValueTask.CompletedTask;
    }

    private Task<BrokerConnection> ConnectAsync(
        Broker broker, uint number = 7, FrameDirection hearing = FrameDirection.ToNode) =>
        broker.ConnectAsync(number, hearing, Hear, _notices.Enqueue, Wait.Token);

    private Task RunLinksAsync(Broker[] brokers, Func<Task> test) => Jobs.RunTogetherAsync(
        Wait.Token,
        [_ => test(), .. brokers.Select<Broker, Func<CancellationToken, Task>>(
            broker => broker.CreateLink(7, FrameDirection.ToNode, Hear, _notices.Enqueue).RunAsync)]);

    private Task SeesAsync(string text, int times = 1) => Wait.UntilAsync(
        () => _notices.Count(notice => Wording.Of(notice).Contains(text)) >= times,
        () => $"'{text}' in:\n{string.Join('\n', _notices.Select(Wording.Of))}");
}
