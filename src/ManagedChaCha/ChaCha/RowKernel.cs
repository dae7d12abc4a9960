using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>
/// A few blocks, for short inputs and tails. Four vectors hold the four rows of one block in each 128 bits, so one
/// quarter round works on all four columns, and turning three rows lines up the diagonals.
/// </summary>
internal static unsafe class RowKernel<TLanes, T>
    where TLanes : struct, IChaChaLanes<T>
    where T : unmanaged
{
    public static int Size => 4 * sizeof(T);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void Xor(byte* output, byte* input, uint* state)
    {
        T a0 = TLanes.BroadcastRow(state);
        T b0 = TLanes.BroadcastRow(state + 4);
        T c0 = TLanes.BroadcastRow(state + 8);
        T d0 = TLanes.Add(TLanes.BroadcastRow(state + 12), TLanes.RowCounters);
        (T a, T b, T c, T d) = (a0, b0, c0, d0);
        Permute(ref a, ref b, ref c, ref d);
        TLanes.XorBlocks(output, input, TLanes.Add(a, a0), TLanes.Add(b, b0), TLanes.Add(c, c0), TLanes.Add(d, d0));
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Permute(ref T a, ref T b, ref T c, ref T d)
    {
        for (int round = 0; round < 20; round += 2)
        {
            // Row b is ready last, so it stays put and the turns of the others overlap with its work.
            ChaChaWords<TLanes, T>.QuarterRound(ref a, ref b, ref c, ref d);
            (a, c, d) = (TLanes.TurnRows3(a), TLanes.TurnRows1(c), TLanes.TurnRows2(d));
            ChaChaWords<TLanes, T>.QuarterRound(ref a, ref b, ref c, ref d);
            (a, c, d) = (TLanes.TurnRows1(a), TLanes.TurnRows3(c), TLanes.TurnRows2(d));
        }
    }
}
