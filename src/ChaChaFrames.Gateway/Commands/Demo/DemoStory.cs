using System.Threading.Channels;

namespace ChaChaFrames.Gateway;

/// <summary>The real roles in one process, and a story told with them on the terminal.</summary>
internal sealed class DemoStory(Broker broker, StateFolder state)
{
    private const uint Number = 1;

    private readonly Channel<OpenedFrame> _monitored = Channel.CreateUnbounded<OpenedFrame>();
    private readonly Channel<Refusal> _nodeRefusals = Channel.CreateUnbounded<Refusal>();
    private int _writesApplied;

    public async Task RunAsync(CancellationToken cancellation)
    {
        string path = state.PathOf("devices.json");
        await DevicesEditor.AddAsync(path, "bts-01", Number, cancellation);
        using DevicesFile devices = DevicesFile.Load(path);
        using FileCounterStore counters = await state.OpenAsync(StateFolder.Monitor, cancellation);
        var monitor = new ValueMonitor(devices.Devices.Values, counters, Collect, Log.Report);
        Link link = broker.CreateLink(Topics.FromAllNodes(broker.Prefix), monitor.AddAsync, _ => { });
        var site = new SimulatedSite(broker, state, path, Number)
        {
            WriteApplied = _ => Interlocked.Increment(ref _writesApplied),
            NodeRefused = refusal => _nodeRefusals.Writer.TryWrite(refusal),
        };

        await Jobs.RunTogetherAsync(
            cancellation,
            stop => monitor.RunAsync(link.RunAsync, stop),
            async stop =>
            {
                await link.FirstConnected.WaitAsync(stop);
                await site.RunAsync(TimeSpan.FromHours(1), stop);
            },
            stop => TellAsync(devices.Find(Number), stop),
            async stop =>
            {
                await Task.Delay(TimeSpan.FromSeconds(30), stop);
                throw new ToolException(ExitCode.InputOutput, "The demo did not finish in 30 s.");
            });
        cancellation.ThrowIfCancellationRequested();
    }

    private void Collect(ReadOnlySpan<OpenedFrame> frames)
    {
        foreach (OpenedFrame frame in frames)
        {
            _monitored.Writer.TryWrite(frame);
        }
    }

    private async Task TellAsync(Device device, CancellationToken cancellation)
    {
        await using Intruder intruder = await Intruder.JoinAsync(broker, Number, FrameDirection.ToNode, cancellation);
        Console.WriteLine($"node <-serial-> gateway <-MQTT-> broker at {broker.Name} <-MQTT-> monitor");
        Console.WriteLine("Only the node and the server have the key.\n\n1. The node's readings reach the monitor.");
        await ShowValuesAsync(device.Registers.Count(), cancellation);

        Console.WriteLine("\n2. The server switches relay1 on, and the node replies.");
        Message switchOn = Message.ForValue(device.Registers.Find("relay1")!.Id, RegisterValue.FromInteger(1));
        await new Requester(broker, state, device, Broker.Timeout, _ => { }).RequestAsync(switchOn, cancellation);
        await ShowValuesAsync(1, cancellation);
        Frame command = await intruder.OverhearAsync(cancellation);
        Console.WriteLine($"   The broker saw only:\n   {Convert.ToHexStringLower(command.Bytes.Span)}");

        Console.WriteLine("\n3. Someone at the broker sends that frame again.");
        await intruder.ReplayAsync(command, cancellation);
        await ShowRefusalAsync(cancellation);

        Console.WriteLine("\n4. They forge a frame: a bit changed, and the CRC made right.");
        await intruder.ForgeAsync(command, cancellation);
        await ShowRefusalAsync(cancellation);

        Console.WriteLine($"\nWrites that reached the node: 3. Writes that it applied: {_writesApplied}.");
        Console.WriteLine("To switch relays yourself, on a web page: chacha-frames demo --web 8080");
    }

    private async Task ShowValuesAsync(int count, CancellationToken cancellation)
    {
        using var printer = ValuePrinter.ToStandardOutput();
        await foreach (OpenedFrame frame in _monitored.Reader.ReadAllAsync(cancellation).Take(count))
        {
            Console.Write("   ");
            printer.Print(frame);
        }
    }

    private async Task ShowRefusalAsync(CancellationToken cancellation)
    {
        Refusal refusal = await _nodeRefusals.Reader.ReadAsync(cancellation);
        Console.WriteLine($"   The node refused it: {RefusalWords.Of(refusal).Cause}.");
    }
}
