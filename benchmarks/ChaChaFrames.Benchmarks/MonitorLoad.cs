using System.Diagnostics;
using System.Net;
using System.Net.Sockets;
using System.Security.Cryptography;
using System.Text.Json;
using MQTTnet;
using MQTTnet.Protocol;

namespace ChaChaFrames.Benchmarks;

/// <summary>
/// Publishes readings of randomly chosen devices on a fixed schedule, through mosquitto, to the real monitor process
/// with its state and history on disk and its page in use. A frame's delay runs from when it was due to be sent until
/// the monitor's line is read. Beside them one device floods the monitor with a frame that it refuses as a replay.
/// </summary>
internal sealed class MonitorLoad(int devices, int rate, int seconds, int floodRate)
{
    public static readonly string? Mosquitto = $"{Environment.GetEnvironmentVariable("PATH")}:/usr/sbin".Split(':')
        .Select(folder => Path.Combine(folder, "mosquitto")).FirstOrDefault(File.Exists);

    private const int Publishers = 8;
    private const int Registers = 7;

    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(60);

    private readonly Stopwatch _clock = new();
    private readonly int _total = rate * seconds;

    /// <returns>Whether every frame was printed exactly once, and the page counted every refusal.</returns>
    public async Task<bool> RunAsync()
    {
        // Beside the build, because the temporary folder is often in memory, where a flush costs nothing.
        DirectoryInfo folder =
            Directory.CreateDirectory(Path.Combine(AppContext.BaseDirectory, $"load-{Guid.NewGuid()}"));
        List<Process> children = [];
        try
        {
            int port = FreePort();
            MqttApplicationMessage[][] traffic = Prepare(Path.Combine(folder.FullName, "devices.json"));
            File.WriteAllText(
                Path.Combine(folder.FullName, "mosquitto.conf"), $"listener {port} 127.0.0.1\nallow_anonymous true\n");
            await StartAsync(
                children, folder, " running",
                Mosquitto ?? throw new FileNotFoundException("mosquitto is not installed."), "-c", "mosquitto.conf");
            string token = RandomNumberGenerator.GetHexString(32);
            File.WriteAllText(Path.Combine(folder.FullName, "token"), token);
            int pagePort = FreePort();
            Process monitor = await StartAsync(
                children, folder, "Connected",
                "dotnet", Path.Combine(AppContext.BaseDirectory, "ChaChaFrames.Gateway.dll"),
                "monitor", "--broker", $"mqtt://127.0.0.1:{port}", "--devices", "devices.json", "--state", "state",
                "--web", $"{pagePort}", "--web-token-file", "token");
            _ = Task.Factory.StartNew(() => PassOnNotices(monitor), TaskCreationOptions.LongRunning);
            using var page = new OpenPage(pagePort, token);
            return await MeasureAsync(monitor, port, traffic, page);
        }
        finally
        {
            foreach (Process child in Enumerable.Reverse(children))
            {
                child.Kill();
                child.WaitForExit();
                child.Dispose();
            }

            folder.Delete(recursive: true);
        }
    }

    private static int FreePort()
    {
        using var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        return ((IPEndPoint)listener.LocalEndpoint).Port;
    }

    private static async Task<Process> StartAsync(
        List<Process> children, DirectoryInfo folder, string ready, string program, params string[] arguments)
    {
        Process child = Process.Start(new ProcessStartInfo(program, arguments)
        {
            WorkingDirectory = folder.FullName,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        })!;
        children.Add(child);
        using var limit = new CancellationTokenSource(Patience);
        string said = "";
        while (!said.Contains(ready, StringComparison.Ordinal))
        {
            said += await child.StandardError.ReadLineAsync(limit.Token) ?? throw new IOException($"{program}: {said}");
        }

        return child;
    }

    private static void PassOnNotices(Process monitor)
    {
        while (monitor.StandardError.ReadLine() is { } line)
        {
            if (!line.Contains("a replay", StringComparison.Ordinal))
            {
                Console.Error.WriteLine(line);
            }
        }
    }

    /// <summary>Writes the devices file, and seals frame i, whose value is i, for publisher i mod 8.</summary>
    private MqttApplicationMessage[][] Prepare(string devicesFile)
    {
        var entries = Enumerable.Range(0, devices).Select(number =>
            new { number, id = $"{number}".PadLeft(50, 'd'), key = RandomNumberGenerator.GetHexString(64) }).ToArray();
        var registers = Enumerable.Range(0, Registers).Select(id => new { id, name = $"r{id}", type = "integer" });
        File.WriteAllText(devicesFile, JsonSerializer.Serialize(new { registers, devices = entries }));

        RegisterMap map = [];
        Device[] fleet = [.. entries.Select(e => new Device((uint)e.number, e.id, Convert.FromHexString(e.key), map))];
        var sender = new FrameSender(FrameDirection.FromNode, new MemoryCounters());
        var random = new Random(1);
        return [.. Enumerable.Range(0, _total).GroupBy(i => i % Publishers, Seal).Select(group => group.ToArray())];

        // A device stays with one publisher, as with one gateway, so its frames keep their order.
        MqttApplicationMessage Seal(int i)
        {
            Device device = fleet[(random.Next(devices / Publishers) * Publishers) + (i % Publishers)];
            Message reading = Message.ForValue((byte)random.Next(Registers), RegisterValue.FromInteger(i));
            return new MqttApplicationMessage
            {
                Topic = $"frames/{device.Number}/up",
                Payload = new(sender.Seal(device, reading).Bytes),
                QualityOfServiceLevel = MqttQualityOfServiceLevel.AtLeastOnce,
            };
        }
    }

    private async Task<bool> MeasureAsync(Process monitor, int port, MqttApplicationMessage[][] traffic, OpenPage page)
    {
        IMqttClient[] clients =
            [.. Enumerable.Range(0, 2 * Publishers).Select(_ => new MqttClientFactory().CreateMqttClient())];
        await Task.WhenAll(clients.Select(client => client.ConnectAsync(
            new MqttClientOptionsBuilder().WithTcpServer("127.0.0.1", port).WithoutPacketFragmentation().Build())));

        List<(int Frame, double Delay)> printed = new(_total);
        TimeSpan processorTime = monitor.TotalProcessorTime;
        _clock.Start();
        Task reading = Task.Factory.StartNew(() => ReadLines(monitor, printed), TaskCreationOptions.LongRunning);
        using var closing = new CancellationTokenSource();
        Task<List<double>> watching = page.WatchAsync(closing.Token);

        // Whichever copy of the flood's frame arrives first is accepted, and all the others are replays.
        MqttApplicationMessage[][] flood = [.. Enumerable.Range(0, floodRate * seconds)
            .GroupBy(i => i % Publishers, _ => traffic[0][0]).Select(g => g.ToArray())];
        await Task.WhenAll(
        [
            .. traffic.Select((messages, index) => PublishAsync(clients[index], index, messages, rate)),
            .. flood.Select((messages, index) => PublishAsync(clients[Publishers + index], index, messages, floodRate)),
        ]);
        await Task.WhenAny(reading, Task.Delay(Patience));
        double elapsed = _clock.Elapsed.TotalSeconds;
        await closing.CancelAsync();
        List<double> answers = await watching;
        long refused = await page.AwaitRefusalsAsync(floodRate * seconds, Patience);
        monitor.Refresh();
        double share = (monitor.TotalProcessorTime - processorTime).TotalSeconds / elapsed;
        long memory = monitor.PeakWorkingSet64 >> 20;
        monitor.Kill();
        await reading;
        Array.ForEach(clients, client => client.Dispose());

        bool complete = printed.Select(line => line.Frame).Order().SequenceEqual(Enumerable.Range(0, _total))
            && refused == floodRate * seconds;
        Console.WriteLine($"{(complete ? "ok" : "FAILED")} monitor: {printed.Count} of {_total} frames from {devices} "
            + $"devices in {elapsed:F2} s, {printed.Count / elapsed:F0} a second, and {refused} refused; "
            + $"{share:P0} of a core, {memory} MiB");
        if (complete)
        {
            Report("all frames", printed.Select(line => line.Delay));
            Console.WriteLine($"  the slowest frame was due in second {printed.MaxBy(l => l.Delay).Frame / rate}");
            Report("the last second", printed.TakeLast(rate).Select(line => line.Delay));
            Report("the page's answers", answers);
        }

        return complete;
    }

    private static void Report(string which, IEnumerable<double> seconds)
    {
        double[] delays = [.. seconds.Select(delay => 1000 * delay).Order()];
        Console.WriteLine($"  delay of {which}: median {delays[delays.Length / 2]:F0} ms, "
            + $"99th percentile {delays[(int)(delays.Length * 0.99)]:F0} ms, longest {delays[^1]:F0} ms");
    }

    private async Task PublishAsync(IMqttClient client, int publisher, MqttApplicationMessage[] messages, int pace)
    {
        for (int i = 0; i < messages.Length; i++)
        {
            while (_clock.Elapsed.TotalSeconds < (double)((i * Publishers) + publisher) / pace)
            {
                await Task.Delay(1);
            }

            await client.PublishAsync(messages[i]);
        }
    }

    private void ReadLines(Process monitor, List<(int, double)> printed)
    {
        while (printed.Count < _total && monitor.StandardOutput.ReadLine() is { } line)
        {
            int frame = JsonElement.Parse(line).GetProperty("value").GetInt32();
            printed.Add((frame, Lateness(frame)));
        }
    }

    private double Lateness(int frame) => _clock.Elapsed.TotalSeconds - ((double)frame / rate);
}
