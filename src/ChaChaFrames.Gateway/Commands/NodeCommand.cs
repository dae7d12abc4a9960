using System.CommandLine;
using static ChaChaFrames.Gateway.CheckedOptions;
using static ChaChaFrames.Gateway.SharedOptions;

namespace ChaChaFrames.Gateway;

internal static class NodeCommand
{
    public static Command Create()
    {
        Option<double> interval =
            InRange("--interval", "SECONDS", "The time between rounds of readings.", 0.01, 86_400, 1.0);
        var command = new Command("node", "Simulate a base station on a serial line, and print each write it applies.")
        {
            Serial, Baud, NoDtr, Devices, State, Number, interval,
        };
        command.SetAction(async (arguments, cancellation) =>
        {
            using DevicesFile devices = arguments.LoadDevices();
            Device device = devices.Find(arguments.GetValue(Number));
            StateFolder state = arguments.GetState();
            using FileCounterStore sent = await state.OpenAsync(StateFolder.NodeSending(device.Number), cancellation);
            using FileCounterStore received =
                await state.OpenAsync(StateFolder.NodeReceiving(device.Number), cancellation);
            using var printer = ValuePrinter.ToStandardOutput();
            var node = new Node(
                arguments.GetSerialLine(), device, sent, received, write => printer.Print(write),
                Log.Report);
            await node.RunAsync(TimeSpan.FromSeconds(arguments.GetValue(interval)), cancellation);
        });
        return command;
    }
}
