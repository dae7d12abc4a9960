namespace ChaChaFrames.Gateway;

/// <summary>One run of a monitor on a broker, with its page if that is wanted.</summary>
internal sealed class MonitorRun(Broker broker, DevicesFile devices, StateFolder state, Action<Notice> report)
{
    public bool OnlyListed { get; init; }

    /// <summary>Null for no page.</summary>
    public WebSettings? Web { get; init; }

    /// <summary>Is given the page's address, once it is served.</summary>
    public Action<string> Announce { get; init; } = _ => { };

    public async Task<MonitorTotals> RunAsync(Action<ReadOnlySpan<OpenedFrame>> print, CancellationToken cancellation)
    {
        using FileCounterStore counters = await state.OpenAsync(StateFolder.Monitor, cancellation);
        await using Dashboard? page = Web is null ? null : new Dashboard(Web, devices, broker, state, report);
        Action<Notice> tell = page is null ? report : page.Report + report;
        if (Topics.IsShared(broker.Prefix))
        {
            tell(new Notice.SharedSubscription(broker.Prefix));
        }

        var monitor = new ValueMonitor(devices.Devices.Values, counters, print, tell)
        {
            Clock = broker.Clock,
            StuckAfter = Backlog.Stall,
            Heard = page is null ? null : page.Hear,
        };
        Topics topics = OnlyListed
            ? Topics.FromNodes(broker.Prefix, devices.Devices.Keys)
            : Topics.FromAllNodes(broker.Prefix);
        Link link = broker.CreateLink(topics, monitor.AddAsync, tell);
        await (page?.ServeDuringAsync(Announce, ListenAsync, cancellation) ?? ListenAsync());
        return monitor.Totals;

        Task ListenAsync() => monitor.RunAsync(link.RunAsync, cancellation);
    }
}
