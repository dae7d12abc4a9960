using System.Runtime.CompilerServices;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

/// <summary>
/// The rate at which this core really runs. The operating system reports a nominal one, which under frequency boost or
/// in a virtual machine can be far off.
/// </summary>
internal static class ClockRate
{
    private const int Rounds = 10_000, CyclesInARound = 8;

    /// <summary>Interruptions only add time, so the fastest sample is the truest.</summary>
    public static double MeasureGigahertz() =>
        Rounds * CyclesInARound / Timing.NanosecondsPerCall(seed => Chain((ulong)seed, 3), 1).Min();

    /// <summary>Each addition and XOR takes one cycle, and must wait for the one before it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static ulong Chain(ulong x, ulong y)
    {
        for (int round = 0; round < Rounds; round++)
        {
            x = (x + y) ^ y;
            x = (x + y) ^ y;
            x = (x + y) ^ y;
            x = (x + y) ^ y;
        }

        return x;
    }
}
