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
            Log log = Log.StandardError;
            using DevicesFile devices = arguments.LoadDevices();
            StateFolder state = arguments.GetState();
            using FileCounterStore counters = await state.OpenAsync(StateFolder.Monitor, cancellation);
            using var printer = ValuePrinter.ToStandardOutput();
            using Dashboard? page = web is null ? null : new Dashboard(web, devices, broker, state, log.Report);

            Action<ReadOnlySpan<OpenedFrame>> accepted = printer.Print;
            Action<Notice> report = log.Report;
            if (page is not null)
            {
                accepted = accepted + page.Accept;
                report = report + page.Report;
            }

            var monitor = new ValueMonitor(devices.Devices.Values, counters, accepted, report);
            Topics topics = arguments.GetValue(onlyListed)
                ? Topics.FromNodes(broker.Prefix, devices.Devices.Keys)
                : Topics.FromAllNodes(broker.Prefix);
            Link link = broker.CreateLink(topics, monitor.AddAsync, report);
            Task RunAsync() => monitor.RunAsync(link.RunAsync, cancellation);
            await (page?.ServeDuringAsync(url => WebOptions.Announce(url, web!), RunAsync, cancellation) ?? RunAsync());
            log.Write(Wording.Of(monitor.Totals));
        });
        return command;
    }
}
