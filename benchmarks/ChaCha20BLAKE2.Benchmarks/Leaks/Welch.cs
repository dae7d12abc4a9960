using System.Diagnostics;
using System.Runtime.CompilerServices;
using System.Security.Cryptography;

namespace Benchmarks;

/// <summary>The largest t of a test's crops, and the difference of the classes' mean times in that crop.</summary>
internal readonly record struct WelchResult(double T, double Nanoseconds);

/// <summary>The dudect method of Reparaz, Balasch and Verbauwhede: Welch's t-test on two classes of timings.</summary>
internal static class Welch
{
    /// <summary>The usual bound in leakage assessment.</summary>
    public const double Threshold = 4.5;

    private const int BatchSize = 1000;

    /// <summary>Interrupts give the timings a long tail, so the test also runs on their fastest parts.</summary>
    private static readonly double[] s_crops = [0.5, 0.75, 0.9, 0.99, 1];

    /// <returns>1 if our code shows a difference, or if the control that leaks shows none.</returns>
    public static int RunAll(IEnumerable<LeakTest> tests, int samples)
    {
        (LeakTest Test, WelchResult Result)[] results = [.. tests.Select(test =>
        {
            Race.WarmUp(() => test.Call(test.Fixed));
            return (test, Run(test, samples));
        })];
        Console.WriteLine($"{samples:N0} samples a test, {ManagedChaCha.Kernels.Widest} kernels\n");
        Console.Write(Markdown.Table(
            ["call", "classes", "largest t", "difference", "verdict"],
            results.Select(r => (string[])
            [
                r.Test.Name, r.Test.Classes, $"{r.Result.T:F1}", $"{r.Result.Nanoseconds:F2} ns",
                r.Result.T > Threshold ? "differs" : "no difference found",
            ])));
        return results.Where(r => r.Test.Role != Role.Peer)
            .All(r => (r.Result.T > Threshold) == (r.Test.Role == Role.Leak)) ? 0 : 1;
    }

    public static WelchResult Run(LeakTest test, int samples)
    {
        int size = test.Fixed.Length;
        bool[] isOther = RandomNumberGenerator.GetItems([false, true], samples);
        long[] ticks = new long[samples];
        byte[] staged = new byte[BatchSize * size], inputs = new byte[staged.Length];
        for (int done = 0; done < samples; done += BatchSize)
        {
            int count = Math.Min(BatchSize, samples - done);
            for (int i = 0; i < count; i++)
            {
                test.Fixed.CopyTo(staged, i * size);
                if (isOther[done + i] || test.ClassesAreAlike)
                {
                    test.MakeOther(staged.AsSpan(i * size, size));
                }
            }

            // One copy of the whole batch leaves both classes alike in the cache.
            staged.CopyTo(inputs, 0);
            TimeBatch(ticks.AsSpan(done, count), inputs, test);
        }

        long[] first = [.. ticks.Where((_, i) => !isOther[i])], second = [.. ticks.Where((_, i) => isOther[i])];
        Array.Sort(ticks);
        return s_crops.Select(crop => Compare(first, second, ticks[(int)(crop * (samples - 1))])).MaxBy(r => r.T);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static void TimeBatch(Span<long> ticks, byte[] inputs, LeakTest test)
    {
        for (int i = 0; i < ticks.Length; i++)
        {
            ReadOnlySpan<byte> input = inputs.AsSpan(i * test.Fixed.Length, test.Fixed.Length);
            long start = Stopwatch.GetTimestamp();
            test.Call(input);
            ticks[i] = Stopwatch.GetTimestamp() - start;
        }
    }

    private static WelchResult Compare(long[] first, long[] second, long limit)
    {
        (double firstMean, double firstVariance) = Mean(first, limit);
        (double secondMean, double secondVariance) = Mean(second, limit);
        double difference = Math.Abs(firstMean - secondMean);
        return new(
            difference == 0 ? 0 : difference / Math.Sqrt(firstVariance + secondVariance),
            difference * 1e9 / Stopwatch.Frequency);
    }

    /// <summary>The mean of the timings up to a limit, and the variance of that mean.</summary>
    private static (double Mean, double Variance) Mean(long[] ticks, long limit)
    {
        // A class that the crop leaves empty is at the limit or slower.
        long[] kept = [.. ticks.Where(time => time <= limit).DefaultIfEmpty(limit)];
        double mean = kept.Average();
        return (mean, kept.Sum(time => (time - mean) * (time - mean)) / Math.Max(1, kept.Length - 1) / kept.Length);
    }
}
