using System.CommandLine;
using System.Globalization;
using ChaCha20BLAKE2.Cli.Jobs;
using ManagedChaCha;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

internal static class SpeedCommand
{
    private const string Description = "Measures the time and cycles that encryption takes per byte, on one thread.";

    private const string Examples = """
        chacha20 speed                                     8, 64, 576, 1536 and 4096 bytes
        chacha20 speed --size 16384
        chacha20 --clock-ct 2                              short for speed at its second size
        """;

    private const int LargestSize = 16 << 20;

    /// <summary>The message sizes of ECRYPT's benchmarks.</summary>
    public static int[] Sizes => [8, 64, 576, 1536, 4096];

    public static Command Create()
    {
        var size = new NumberOption("--size", 1, LargestSize, "Measure only messages of N bytes (16 MiB at most)");
        var command = new CommandWithExamples("speed", Description, Examples) { size };
        command.SetAction(parsed => Run(size.Get(parsed) is { } one ? [(int)one] : Sizes));
        return command;
    }

    public static void Run(int[] sizes)
    {
        // Nothing here is secret, and the speed does not depend on the bytes, so zeros serve for all of them.
        byte[] key = new byte[32], nonce = new byte[24], input = new byte[sizes.Max()];
        using XChaCha20BLAKE2bKey aead = XChaCha20BLAKE2b.Create(key);
        byte[] output = new byte[input.Length + aead.TagSize];
        (string Name, Action<int> Encrypt)[] algorithms =
        [
            ("ChaCha20", n => ChaCha20.Encrypt(output.AsSpan(0, n), input.AsSpan(0, n), nonce.AsSpan(0, 12), key)),
            ("ChaCha20-Poly1305", n => IetfChaCha20Poly1305.Encrypt(
                output.AsSpan(0, n + Poly1305.TagSize), input.AsSpan(0, n), nonce.AsSpan(0, 12), key)),
            ("XChaCha20-BLAKE2b", n => aead.Encrypt(output.AsSpan(0, n + aead.TagSize), input.AsSpan(0, n), nonce)),
        ];

        Timing.WarmUp(() => Array.ForEach(algorithms, algorithm => algorithm.Encrypt(Math.Min(sizes[0], 4096))));
        double gigahertz = ClockRate.MeasureGigahertz();
        Print($"Kernel: {Kernels.ChaCha20}");
        Print($"Clock:  {gigahertz:F2} GHz, measured just now by timing a chain of one-cycle instructions");
        Console.WriteLine("Cycles are the median time at that rate. Each message includes its set-up.");
        Console.WriteLine();
        Print($"{"Algorithm",-18}{"Bytes",9}{"Mean ns/B",12}{"Median ns/B",13}{"Cycles/B",10}{"MB/s",8}");
        foreach ((string name, Action<int> encrypt) in algorithms)
        {
            foreach (int size in sizes)
            {
                double[] times = Timing.NanosecondsPerCall(encrypt, size);
                double mean = times.Average() / size, median = times.Order().ElementAt(times.Length / 2) / size;
                Print($"{name,-18}{size,9}{mean,12:F3}{median,13:F3}{median * gigahertz,10:F2}{1000 / median,8:F0}");
            }
        }
    }

    private static void Print(FormattableString line) => Console.WriteLine(line.ToString(CultureInfo.InvariantCulture));
}
