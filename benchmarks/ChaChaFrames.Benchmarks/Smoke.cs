using TestKit;

namespace ChaChaFrames.Benchmarks;

/// <summary>
/// Runs each benchmark briefly, and checks its result and that it allocates nothing. It judges no time.
/// </summary>
internal static class Smoke
{
    public static async Task<bool> RunAsync()
    {
        var open = new OpenBenchmarks();
        bool passed = Check(nameof(open.LibsodiumDecrypt), open.LibsodiumDecrypt, OpenBenchmarks.Frames)
            & Check(nameof(open.ParseAndOpen), open.ParseAndOpen, OpenBenchmarks.Frames);
        foreach (Traffic traffic in Enum.GetValues<Traffic>())
        {
            var linearity = new LinearityBenchmarks { Traffic = traffic, Limit = Frame.DefaultMaxDataLength, MiB = 1 };
            linearity.Setup();
            passed &= Check($"Parse {traffic}", linearity.Parse, linearity.Units);
        }

        if (MonitorLoad.Mosquitto is null)
        {
            Console.WriteLine("skipped the monitor's load: mosquitto is not installed");
            return passed;
        }

        return passed & await new MonitorLoad(devices: 100, rate: 500, seconds: 1, floodRate: 500).RunAsync();
    }

    private static bool Check(string name, Func<int> benchmark, int expected)
    {
        int result = benchmark();
        long allocated = Allocation.LeastOf(() => result = benchmark());
        bool passed = result == expected && allocated == 0;
        Console.WriteLine($"{(passed ? "ok" : "FAILED")} {name}: {result} of {expected}, {allocated} bytes allocated");
        return passed;
    }
}
