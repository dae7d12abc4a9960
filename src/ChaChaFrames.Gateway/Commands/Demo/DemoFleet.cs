namespace ChaChaFrames.Gateway;

/// <summary>The page over several simulated stations, with a little trouble for it to show.</summary>
internal sealed class DemoFleet(Broker broker, StateFolder state)
{
    private static readonly string[] Stations =
        ["bts-harbour", "bts-old-town", "bts-airport", "bts-university", "bts-ring-road", "bts-hilltop"];

    private static readonly TimeSpan Interval = TimeSpan.FromSeconds(1);

    private string DevicesPath => state.PathOf("devices.json");

    public async Task RunAsync(WebSettings web, CancellationToken cancellation)
    {
        List<uint> numbers = [];
        foreach (string id in Stations)
        {
            numbers.Add(await DevicesEditor.AddAsync(DevicesPath, id, null, cancellation));
        }

        using DevicesFile devices = DevicesFile.Load(DevicesPath);
        var served = new TaskCompletionSource(TaskCreationOptions.RunContinuationsAsynchronously);
        var monitor = new MonitorRun(broker, devices, state, _ => { })
        {
            Web = web,
            Announce = url =>
            {
                served.SetResult();
                WebOptions.Announce(url, web);
                Log.Write($"{Stations.Length} simulated stations report there, and {Stations[^1]} "
                    + "keeps losing power. Switch a relay on to cool a station. Ctrl-C ends the demo.");
            },
        };
        await Jobs.RunTogetherAsync(cancellation, stop => monitor.RunAsync(_ => { }, stop), async stop =>
        {
            await served.Task.WaitAsync(stop);
            await Jobs.RunTogetherAsync(
                stop,
                [
                    ended => IntrudeAsync(numbers[0], ended),
                    ended => LosePowerAsync(numbers[^1], ended),
                    .. numbers[..^1].Select(Site),
                ]);
        });
    }

    private Func<CancellationToken, Task> Site(uint number) =>
        stop => new SimulatedSite(broker, state, DevicesPath, number).RunAsync(Interval, stop);

    private async Task LosePowerAsync(uint number, CancellationToken cancellation)
    {
        for (var up = TimeSpan.FromSeconds(5); ; up = TimeSpan.FromMinutes(1))
        {
            await Jobs.RunTogetherAsync(cancellation, Site(number), stop => Task.Delay(up, stop));
            await Task.Delay(TimeSpan.FromMinutes(2), cancellation);
        }
    }

    private async Task IntrudeAsync(uint number, CancellationToken cancellation)
    {
        await using (var intruder = await Intruder.JoinAsync(broker, number, FrameDirection.FromNode, cancellation))
        {
            Frame reading = await intruder.OverhearAsync(cancellation);
            await Task.Delay(2 * Interval, cancellation);
            await intruder.ReplayAsync(reading, cancellation);
            await intruder.ForgeAsync(reading, cancellation);
        }

        await Task.Delay(Timeout.Infinite, cancellation);
    }
}
