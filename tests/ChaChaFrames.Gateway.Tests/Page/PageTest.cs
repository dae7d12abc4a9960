using System.Buffers;
using System.Collections.Concurrent;
using System.Net;
using System.Threading.Channels;
using MQTTnet;
using MQTTnet.Protocol;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>
/// A tab of Chromium on a running monitor, over mosquitto. The monitor is in this process so that a test can move its
/// clock, and the test plays the nodes.
/// </summary>
public abstract class PageTest : IAsyncLifetime
{
    private protected const string Relay = "[data-register=relay1]", Temperature = "[data-register=temperature]";
    private protected const string Status = "[data-register=status]", Row7 = "[data-key='7']";

    private readonly Channel<Frame> _down = Channel.CreateUnbounded<Frame>();
    private readonly IMqttClient _nodes = new MqttClientFactory().CreateMqttClient();
    private CancellationTokenSource _stop;
    private Task _monitor = Task.CompletedTask;

    private protected Workbench Bench { get; } = new();

    private protected TestClock Clock { get; } = new();

    private protected ConcurrentQueue<string> Said { get; } = [];

    /// <summary>While this is reset, nothing reads the monitor's output.</summary>
    private protected ManualResetEventSlim OutputIsRead { get; } = new(initialState: true);

    private protected WebSettings Web { get; set; } = new(
        new IPEndPoint(IPAddress.Loopback, Workbench.FreePort()), [], null, TimeSpan.FromSeconds(60), Wait.Patience);

    private protected Broker Broker { get; set; }

    private protected Child Mosquitto { get; private set; }

    private protected Browser Tab { get; private set; }

    /// <summary>The address that the monitor announced.</summary>
    private protected string Url { get; private set; }

    public async ValueTask InitializeAsync()
    {
        Broker = Bench.Broker with { Clock = Clock };
        Tab = await Chromium.OpenTabAsync();
    }

    public async ValueTask DisposeAsync()
    {
        GC.SuppressFinalize(this);
        using (Bench)
        using (_nodes)
        {
            OutputIsRead.Set();
            await StopMonitorAsync();
            await (Tab?.DisposeAsync() ?? ValueTask.CompletedTask);
        }
    }

    private protected static Message Celsius(float value) => Message.ForValue(0, RegisterValue.FromReal(value));

    private protected static Message RelayIs(int value) => Message.ForValue(5, RegisterValue.FromInteger(value));

    /// <summary>Starts the broker and the monitor, and opens the page at a view.</summary>
    private protected async Task OpenAsync(string view = "#/")
    {
        await StartBrokerAsync();
        await StartMonitorAsync();
        await Tab.Page.GoToAsync(Url);
        await Tab.ShowsAsync("#broker", "Broker connected");
        await Tab.GoAsync(view);
        await Tab.HoldsAsync(view.StartsWith("#/device") ? "document.querySelector('.card')" : "true");
    }

    private protected async Task StartBrokerAsync(string settings = "", string preamble = "")
    {
        Mosquitto = await Bench.StartBrokerAsync($"allow_anonymous true\n{settings}", preamble);
        MqttClientOptionsBuilder options = new MqttClientOptionsBuilder()
            .WithTcpServer("127.0.0.1", Bench.Port).WithKeepAlivePeriod(TimeSpan.FromHours(1));
        await _nodes.ConnectAsync(options.WithoutPacketFragmentation().Build(), Wait.Token);
        _nodes.ApplicationMessageReceivedAsync -= KeepAsync;
        _nodes.ApplicationMessageReceivedAsync += KeepAsync;
        await _nodes.SubscribeAsync("frames/7/down", cancellationToken: Wait.Token);
    }

    private protected async Task StartMonitorAsync()
    {
        var announced = new TaskCompletionSource<string>(TaskCreationOptions.RunContinuationsAsynchronously);
        _stop = new CancellationTokenSource();
        _monitor = RunAsync(_stop.Token);
        await await Task.WhenAny(announced.Task, _monitor);
        Url = await announced.Task;

        async Task RunAsync(CancellationToken stop)
        {
            using DevicesFile devices = DevicesFile.Load(Bench.PathOf("devices.json"));
            var state = new StateFolder(Bench.PathOf("state"), _ => { });
            var monitor = new MonitorRun(Broker, devices, state, notice => Said.Enqueue(Wording.Of(notice)))
            {
                Web = Web,
                Announce = announced.SetResult,
            };
            await monitor.RunAsync(_ => OutputIsRead.Wait(CancellationToken.None), stop);
        }
    }

    private protected async Task StopMonitorAsync()
    {
        await (_stop?.CancelAsync() ?? Task.CompletedTask);
        await _monitor;
    }

    private protected void EditDevices(string from, string to) => File.WriteAllText(
        Bench.PathOf("devices.json"), File.ReadAllText(Bench.PathOf("devices.json")).Replace(from, to));

    private protected void AddDevices(string entries) => EditDevices("{ \"number\": 7", entries + "{ \"number\": 7");

    private protected Task ReportAsync(params Message[] messages) => PublishAsync(7, Bench.Seal(messages));

    private protected async Task PublishAsync(uint number, IEnumerable<Frame> frames)
    {
        foreach (Frame frame in frames)
        {
            await PublishAsync(number, frame.Bytes.ToArray());
        }
    }

    private protected Task PublishAsync(uint number, byte[] payload) => _nodes.PublishBinaryAsync(
        $"frames/{number}/up", payload, MqttQualityOfServiceLevel.AtLeastOnce, cancellationToken: Wait.Token);

    /// <summary>The next request that reaches device 7.</summary>
    private protected async Task<OpenedFrame> NextRequestAsync()
    {
        Frame frame = await _down.Reader.ReadAsync(Wait.Token).AsTask().WaitAsync(Wait.Patience, Wait.Token);
        using DevicesFile devices = DevicesFile.Load(Bench.PathOf("devices.json"));
        using var counters = new FileCounterStore(Bench.PathOf("node.counters"));
        var node = new FrameReceiver(FrameDirection.ToNode, counters, devices.Find(7));
        Assert.Equal(OpenStatus.Accepted, node.Open(frame, out OpenedFrame request));
        return request;
    }

    /// <summary>With the value that was written, unless another is given.</summary>
    private protected Task ReplyAsync(OpenedFrame request, Message? with = null) =>
        ReportAsync(Message.ForReply(request.Message.Register, request.Counter, (with ?? request.Message).Value));

    /// <summary>Stores a temperature of device 7 for each time, as an earlier run would have.</summary>
    private protected void Record(IEnumerable<(DateTimeOffset Time, float Value)> readings)
    {
        Directory.CreateDirectory(Bench.PathOf("state"));
        using var database = new HistoryDatabase(Bench.PathOf("state/history.sqlite"));
        var recorder = new HistoryRecorder(database, Clock, notice => Assert.Fail(Wording.Of(notice)));
        foreach ((DateTimeOffset time, float value) in readings)
        {
            recorder.Record(new Reading(7, 0, RegisterValue.FromReal(value), time));
        }

        recorder.Save();
    }

    private Task KeepAsync(MqttApplicationMessageReceivedEventArgs arrival)
    {
        _down.Writer.TryWrite(Frame.Parse(arrival.ApplicationMessage.Payload.ToArray()).Frame);
        return Task.CompletedTask;
    }
}
