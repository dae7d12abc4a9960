using System.IO.Pipelines;
using System.Threading.Channels;

namespace ChaChaFrames.Gateway;

/// <summary>
/// The real roles in one process, joined by two pipes in place of a serial line, and a story told with them.
/// </summary>
internal sealed class Demo(Broker broker, string folder)
{
    private const uint Number = 1;
    private const int Readings = 7;

    private static readonly Log Silent = new(_ => { });

    private readonly StateFolder _state = new(folder, Silent);
    private readonly Channel<string> _nodeLog = Channel.CreateUnbounded<string>();
    private readonly Channel<Frame> _overheard = Channel.CreateUnbounded<Frame>();
    private readonly Pipe _monitorOutput = new();
    private int _writesApplied;

    public async Task RunAsync(CancellationToken cancellation)
    {
        string path = Path.Combine(folder, "devices.json");
        await DevicesEditor.AddAsync(path, "bts-01", Number, cancellation);
        using DevicesFile nodeCopy = DevicesFile.Load(path), serverCopy = DevicesFile.Load(path);
        using FileCounterStore sent = await _state.OpenAsync(StateFolder.NodeSending(Number), cancellation);
        using FileCounterStore received = await _state.OpenAsync(StateFolder.NodeReceiving(Number), cancellation);
        using FileCounterStore monitored = await _state.OpenAsync(StateFolder.Monitor, cancellation);
        using var printer = new ValuePrinter(_monitorOutput.Writer.AsStream());

        Pipe up = new(), down = new();
        var nodeEnd = new SerialLine("the line", () => (down.Reader.AsStream(), up.Writer.AsStream()));
        var gatewayEnd = new SerialLine("the line", () => (up.Reader.AsStream(), down.Writer.AsStream()));
        var node = new Node(
            nodeEnd, nodeCopy.Find(Number), sent, received,
            _ => Interlocked.Increment(ref _writesApplied), new Log(line => _nodeLog.Writer.TryWrite(line)));
        var gateway = new Forwarder(gatewayEnd, broker, Number, Forwarder.DefaultBufferBytes, trace: false, Silent);
        var monitor = new ValueMonitor(serverCopy.Devices.Values, monitored, printer, Log.StandardError);
        Link monitorLink = broker.CreateLink(null, FrameDirection.FromNode, monitor.AddPayloadAsync, Silent);

        await Jobs.RunTogetherAsync(
            cancellation,
            gateway.RunAsync,
            stop => monitor.RunAsync(monitorLink.RunAsync, stop),
            async stop =>
            {
                await Task.WhenAll(gateway.FirstConnected, monitorLink.FirstConnected).WaitAsync(stop);
                await node.RunAsync(TimeSpan.FromHours(1), stop);
            },
            stop => TellAsync(serverCopy.Find(Number), stop),
            async stop =>
            {
                await Task.Delay(TimeSpan.FromSeconds(30), stop);
                throw new ToolException(ExitCode.InputOutput, "The demo did not finish in 30 s.");
            });
        cancellation.ThrowIfCancellationRequested();
    }

    private async Task TellAsync(Device device, CancellationToken cancellation)
    {
        // Someone with full access to the broker, and no key. It hears and publishes on the node's command topic.
        await using BrokerConnection ear = await BrokerConnection.OpenAsync(
            broker, Number, FrameDirection.ToNode, (heard, stop) => _overheard.Writer.WriteAsync(heard.Frame, stop),
            cancellation);
        await using BrokerConnection voice = await BrokerConnection.OpenAsync(
            broker, Number, FrameDirection.FromNode, (_, _) => ValueTask.CompletedTask, cancellation);
        using var monitor = new StreamReader(_monitorOutput.Reader.AsStream(leaveOpen: true));

        Console.WriteLine($"node <-serial-> gateway <-MQTT-> broker at {broker.Name} <-MQTT-> monitor");
        Console.WriteLine("Only the node and the server have the key.\n\n1. The node's readings reach the monitor.");
        for (int i = 0; i < Readings; i++)
        {
            Console.WriteLine($"   {await monitor.ReadLineAsync(cancellation)}");
        }

        Console.WriteLine("\n2. The server switches relay1 on, and the node replies.");
        Message switchOn = Message.ForValue(device.Registers.Find("relay1")!.Id, RegisterValue.FromInteger(1));
        await new Requester(broker, _state, device, Broker.Timeout, Silent).RequestAsync(switchOn, cancellation);
        Console.WriteLine($"   {await monitor.ReadLineAsync(cancellation)}");
        Frame command = await _overheard.Reader.ReadAsync(cancellation);
        Console.WriteLine($"   The broker saw only:\n   {Convert.ToHexStringLower(command.Bytes.Span)}");

        Console.WriteLine("\n3. Someone at the broker sends that frame again.");
        await voice.SendAsync(command, cancellation);
        await ShowRefusalAsync(cancellation);

        Console.WriteLine("\n4. They forge a frame: a bit changed, and the CRC made right.");
        byte[] data = command.Data.ToArray(), forged = new byte[command.Bytes.Length];
        data[data.Length / 2] ^= 1;
        Frame.Write(forged, command.Command, data);
        await voice.SendAsync(Frame.Parse(forged).Frame, cancellation);
        await ShowRefusalAsync(cancellation);

        Console.WriteLine($"\nWrites that reached the node: 3. Writes that it applied: {_writesApplied}.");
    }

    private async Task ShowRefusalAsync(CancellationToken cancellation) => Console.WriteLine("   node: "
        + await _nodeLog.Reader.ReadAllAsync(cancellation)
            .FirstAsync(line => line.StartsWith("Refused", StringComparison.Ordinal), cancellation));
}
