using System.Diagnostics;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Benchmarks;

internal static class Race
{
    /// <summary>The runners take turns. Returns the seconds of each one's best round.</summary>
    public static double[] Best(int rounds, params Action[] runners)
    {
        double[] best = [.. runners.Select(_ => double.MaxValue)];
        for (int round = 0; round < rounds; round++)
        {
            for (int i = 0; i < runners.Length; i++)
            {
                long start = Stopwatch.GetTimestamp();
                runners[i]();
                best[i] = Math.Min(best[i], Stopwatch.GetElapsedTime(start).TotalSeconds);
            }
        }

        return best;
    }

    public static void Expect(long wanted, long done)
    {
        if (done != wanted)
        {
            throw new InvalidOperationException($"The work covered {done} of {wanted}.");
        }
    }
}
