using System.Diagnostics;

namespace Benchmarks;

/// <summary>The median time of each side, in seconds, the median of the rounds' ratios, and our best lap.</summary>
internal readonly record struct RaceResult(double Ours, double Peer, double Ratio, double OurBest);

/// <summary>Times runners in turns, so that all of them meet the same noise.</summary>
internal static class Race
{
    /// <summary>Calls for long enough that tiered compilation is done.</summary>
    public static void WarmUp(params Func<object>[] calls)
    {
        TimeSpan time = TimeSpan.FromSeconds(Math.Min(0.4 * calls.Length, 2));
        for (long start = Stopwatch.GetTimestamp(); Stopwatch.GetElapsedTime(start) < time;)
        {
            Array.ForEach(calls, call => call());
        }
    }

    /// <summary>Each runs one lap a round. Every other round is backwards, so that none is always first.</summary>
    public static void Run(Runner[] runners, int rounds)
    {
        for (int round = 0; round < rounds; round++)
        {
            foreach (Runner runner in round % 2 == 0 ? runners : Enumerable.Reverse(runners))
            {
                runner.RunLap();
            }
        }
    }
}
