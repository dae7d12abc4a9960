using System.Diagnostics;

namespace Benchmarks;

/// <summary>One side of a <see cref="Race"/>, and its times.</summary>
/// <param name="lap">Does the work, and returns the seconds that one call took.</param>
internal sealed class Runner(Func<double> lap)
{
    public const double SliceSeconds = 0.001;

    private readonly List<double> _laps = [];

    public double MedianSeconds => Median([.. _laps]);

    /// <summary>A lap is as many calls as fill one slice or two.</summary>
    public static Runner InSlices(Func<object> call, double sliceSeconds = SliceSeconds)
    {
        int calls = 1;
        while (Math.Min(Time(call, calls), Time(call, calls)) * calls < sliceSeconds)
        {
            calls *= 2;
        }

        return new(() =>
        {
            // The runner before has emptied the caches. A call that is a whole slice does not fit them anyway.
            if (calls > 1)
            {
                call();
            }

            return Time(call, calls);
        });
    }

    /// <returns>The seconds of one call.</returns>
    public static double Time(Func<object> call, int calls = 1)
    {
        long start = Stopwatch.GetTimestamp();
        for (int i = 0; i < calls; i++)
        {
            call();
        }

        return (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency / calls;
    }

    public void RunLap() => _laps.Add(lap());

    public RaceResult Against(Runner peer) => new(
        MedianSeconds,
        peer.MedianSeconds,
        Median([.. peer._laps.Zip(_laps, (theirs, ours) => theirs / ours)]),
        _laps.Min());

    private static double Median(double[] values) => values.Order().ElementAt(values.Length / 2);
}
