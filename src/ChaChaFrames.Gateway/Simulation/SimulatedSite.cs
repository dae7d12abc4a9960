using System.IO.Pipelines;

namespace ChaChaFrames.Gateway;

/// <summary>A real node and a real gateway in this process, joined by two pipes in place of a serial line.</summary>
internal sealed class SimulatedSite(Broker broker, StateFolder state, string devicesPath, uint number)
{
    public Action<OpenedFrame> WriteApplied { get; init; } = _ => { };

    public Action<Refusal> NodeRefused { get; init; } = _ => { };

    public async Task RunAsync(TimeSpan interval, CancellationToken cancellation)
    {
        // A copy of its own, because a node keeps its values in the file's registers.
        using DevicesFile devices = DevicesFile.Load(devicesPath);
        using FileCounterStore sent = await state.OpenAsync(StateFolder.NodeSending(number), cancellation);
        using FileCounterStore received = await state.OpenAsync(StateFolder.NodeReceiving(number), cancellation);

        Pipe up = new(), down = new();
        var nodeEnd = new SerialLine("the line", () => (down.Reader.AsStream(), up.Writer.AsStream()));
        var gatewayEnd = new SerialLine("the line", () => (up.Reader.AsStream(), down.Writer.AsStream()));
        var node = new Node(nodeEnd, devices.Find(number), sent, received, WriteApplied, Report);
        var gateway = new Forwarder(gatewayEnd, broker, number, Forwarder.DefaultBufferBytes, trace: false, _ => { });
        await Jobs.RunTogetherAsync(cancellation, gateway.RunAsync, async stop =>
        {
            await gateway.FirstConnected.WaitAsync(stop);
            await node.RunAsync(interval, stop);
        });
    }

    private void Report(Notice notice)
    {
        if (notice is Refusal refusal)
        {
            NodeRefused(refusal);
        }
    }
}
