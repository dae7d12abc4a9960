using System.Diagnostics;

namespace Benchmarks;

/// <summary>The median time of each side, in seconds, and the median of the rounds' ratios.</summary>
internal readonly record struct RaceResult(double Ours, double Peer, double Ratio);

/// <summary>Times two calls in neighbouring slices, so that both meet the same noise.</summary>
internal sealed class Race(Func<object> ours, Func<object> peer)
{
    private const double SliceSeconds = 0.002;

    private readonly int _ourCalls = CallsPerSlice(ours), _peerCalls = CallsPerSlice(peer);
    private readonly List<(double Ours, double Peer)> _rounds = [];

    public RaceResult Result => new(Median(r => r.Ours), Median(r => r.Peer), Median(r => r.Peer / r.Ours));

    /// <summary>Calls for long enough that tiered compilation is done.</summary>
    public static void WarmUp(Func<object> call)
    {
        for (long start = Stopwatch.GetTimestamp(); Stopwatch.GetElapsedTime(start).TotalSeconds < 0.4;)
        {
            call();
        }
    }

    /// <summary>The sides take turns to go first.</summary>
    public void RunRound()
    {
        double? peerFirst = _rounds.Count % 2 == 0 ? null : Time(peer, _peerCalls);
        _rounds.Add((Time(ours, _ourCalls), peerFirst ?? Time(peer, _peerCalls)));
    }

    private static int CallsPerSlice(Func<object> call)
    {
        int calls = 1;
        while (Time(call, calls) * calls < SliceSeconds)
        {
            calls *= 2;
        }

        return calls;
    }

    private static double Time(Func<object> call, int calls)
    {
        long start = Stopwatch.GetTimestamp();
        for (int i = 0; i < calls; i++)
        {
            call();
        }

        return (double)(Stopwatch.GetTimestamp() - start) / Stopwatch.Frequency / calls;
    }

    private double Median(Func<(double Ours, double Peer), double> value) =>
        _rounds.Select(value).Order().ElementAt(_rounds.Count / 2);
}
