using System.CommandLine;
using static ChaChaFrames.Gateway.SharedOptions;

namespace ChaChaFrames.Gateway;

internal static class MonitorCommand
{
    public static Command Create()
    {
        var onlyListed = new Option<bool>("--only-listed")
        {
            Description = "Subscribe to each device in the devices file, and to no other.",
        };
        Command command = new Command("monitor", "Print a JSON line for each value that arrives through the broker.")
        {
            Devices, State, BrokerOptions.ClientId, onlyListed,
        }.WithBrokerOptions();
        var webOptions = new WebOptions(usualSilence: 60);
        webOptions.AddTo(command);
        command.SetAction(async (arguments, cancellation) =>
        {
            Broker broker = arguments.GetBroker();
            WebSettings? web = webOptions.Read(arguments);
            using DevicesFile devices = arguments.LoadDevices();
            using var printer = ValuePrinter.ToStandardOutput();
            var monitor = new MonitorRun(broker, devices, arguments.GetState(), Log.Report)
            {
                OnlyListed = arguments.GetValue(onlyListed),
                Web = web,
                Announce = url => WebOptions.Announce(url, web!),
            };
            Log.Write(Wording.Of(await monitor.RunAsync(printer.Print, cancellation)));
        });
        return command;
    }
}
