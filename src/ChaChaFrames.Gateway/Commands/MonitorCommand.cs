using System.CommandLine;
using static ChaChaFrames.Gateway.SharedOptions;

namespace ChaChaFrames.Gateway;

internal static class MonitorCommand
{
    public static Command Create()
    {
        Command command = new Command("monitor", "Print a JSON line for each value that arrives through the broker.")
        {
            Devices, State, BrokerOptions.ClientId,
        }.WithBrokerOptions();
        command.SetAction(async (arguments, cancellation) =>
        {
            Broker broker = arguments.GetBroker();
            using DevicesFile devices = arguments.LoadDevices();
            using FileCounterStore counters = await arguments.GetState().OpenAsync(StateFolder.Monitor, cancellation);
            using var printer = ValuePrinter.ToStandardOutput();
            var monitor = new ValueMonitor(devices.Devices.Values, counters, printer, Log.StandardError);
            Link link = broker.CreateLink(null, FrameDirection.FromNode, monitor.AddPayloadAsync, Log.StandardError);
            await monitor.RunAsync(link.RunAsync, cancellation);
            Log.StandardError.Write(monitor.Summary);
        });
        return command;
    }
}
