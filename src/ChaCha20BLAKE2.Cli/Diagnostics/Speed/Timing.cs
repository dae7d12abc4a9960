using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

internal static class Timing
{
    // Odd, so that the median is one of the samples.
    private const int Samples = 51;

    private static readonly TimeSpan ShortestSample = TimeSpan.FromMilliseconds(1);

    // The runtime waits 100 ms before it counts calls, and then compiles the hot methods again in the background.
    private static readonly TimeSpan WarmUpTime = TimeSpan.FromMilliseconds(400);

    public static void WarmUp(Action work)
    {
        for (long start = Stopwatch.GetTimestamp(); Stopwatch.GetElapsedTime(start) < WarmUpTime;)
        {
            work();
        }
    }

    /// <summary>One figure for each sample. A sample is as many calls as dwarf the cost of reading the clock.</summary>
    public static double[] NanosecondsPerCall(Action<int> call, int argument)
    {
        // Each count is timed twice, because one pause, such as to compile a kernel, would end the search early.
        int calls = 1;
        while (Time(call, argument, calls) < ShortestSample || Time(call, argument, calls) < ShortestSample)
        {
            calls *= 2;
        }

        return [.. Enumerable.Range(0, Samples).Select(_ => Time(call, argument, calls).TotalNanoseconds / calls)];
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    private static TimeSpan Time(Action<int> call, int argument, int calls)
    {
        long start = Stopwatch.GetTimestamp();
        for (int i = 0; i < calls; i++)
        {
            call(argument);
        }

        return Stopwatch.GetElapsedTime(start);
    }
}
