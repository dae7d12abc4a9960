using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>
/// Many blocks: each of 16 vectors holds one state word of 4, 8 or 16 blocks, called a set. Only word 12 counts;
/// the caller carries into word 13.
/// </summary>
internal static unsafe class ColumnKernel<TLanes, T>
    where TLanes : struct, IChaChaLanes<T>
    where T : unmanaged
{
    public static int SetSize => 16 * sizeof(T);

    private static uint SetBlocks => (uint)sizeof(T) / sizeof(uint);

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void XorSets(byte* output, byte* input, uint* state, int sets)
    {
        for (uint counter = state[ChaChaState.CounterWord]; sets > 0; sets--, counter += SetBlocks)
        {
            Start(out ChaChaWords<TLanes, T> x, state, counter);
            for (int round = 0; round < 20; round += 2)
            {
                x.ColumnRound();
                x.DiagonalRound();
            }

            Finish(output, input, ref x, state, counter);
            output += SetSize;
            input += SetSize;
        }
    }

    /// <summary>
    /// Two sets in flight. One set has only four independent chains, which leave half the vector units idle on a CPU
    /// whose vector operations take two cycles. It needs 32 registers.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void XorSetPairs(byte* output, byte* input, uint* state, int pairs)
    {
        for (uint counter = state[ChaChaState.CounterWord]; pairs > 0; pairs--, counter += 2 * SetBlocks)
        {
            Start(out ChaChaWords<TLanes, T> x, state, counter);
            Start(out ChaChaWords<TLanes, T> y, state, counter + SetBlocks);
            for (int round = 0; round < 20; round += 2)
            {
                x.ColumnRound();
                y.ColumnRound();
                x.DiagonalRound();
                y.DiagonalRound();
            }

            Finish(output, input, ref x, state, counter);
            Finish(output + SetSize, input + SetSize, ref y, state, counter + SetBlocks);
            output += 2 * SetSize;
            input += 2 * SetSize;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Start(out ChaChaWords<TLanes, T> x, uint* state, uint counter)
    {
        BroadcastWords(out x.X0, out x.X1, out x.X2, out x.X3, state);
        BroadcastWords(out x.X4, out x.X5, out x.X6, out x.X7, state + 4);
        BroadcastWords(out x.X8, out x.X9, out x.X10, out x.X11, state + 8);
        BroadcastWords(out x.X12, out x.X13, out x.X14, out x.X15, state + 12);
        x.X12 = Counters(counter);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Finish(byte* output, byte* input, ref ChaChaWords<TLanes, T> x, uint* state, uint counter)
    {
        AddAndTranspose(ref x.X0, ref x.X1, ref x.X2, ref x.X3, TLanes.BroadcastWord(state[0]), state);
        AddAndTranspose(ref x.X4, ref x.X5, ref x.X6, ref x.X7, TLanes.BroadcastWord(state[4]), state + 4);
        AddAndTranspose(ref x.X8, ref x.X9, ref x.X10, ref x.X11, TLanes.BroadcastWord(state[8]), state + 8);
        AddAndTranspose(ref x.X12, ref x.X13, ref x.X14, ref x.X15, Counters(counter), state + 12);
        TLanes.XorBlocks(output, input, x.X0, x.X4, x.X8, x.X12);
        TLanes.XorBlocks(output + (4 * sizeof(T)), input + (4 * sizeof(T)), x.X1, x.X5, x.X9, x.X13);
        TLanes.XorBlocks(output + (8 * sizeof(T)), input + (8 * sizeof(T)), x.X2, x.X6, x.X10, x.X14);
        TLanes.XorBlocks(output + (12 * sizeof(T)), input + (12 * sizeof(T)), x.X3, x.X7, x.X11, x.X15);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static T Counters(uint counter) => TLanes.Add(TLanes.BroadcastWord(counter), TLanes.ColumnCounters);

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void BroadcastWords(out T a, out T b, out T c, out T d, uint* row)
    {
        a = TLanes.BroadcastWord(row[0]);
        b = TLanes.BroadcastWord(row[1]);
        c = TLanes.BroadcastWord(row[2]);
        d = TLanes.BroadcastWord(row[3]);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void AddAndTranspose(ref T a, ref T b, ref T c, ref T d, T firstWord, uint* row)
    {
        a = TLanes.Add(a, firstWord);
        b = TLanes.Add(b, TLanes.BroadcastWord(row[1]));
        c = TLanes.Add(c, TLanes.BroadcastWord(row[2]));
        d = TLanes.Add(d, TLanes.BroadcastWord(row[3]));
        TLanes.Transpose(ref a, ref b, ref c, ref d);
    }
}
