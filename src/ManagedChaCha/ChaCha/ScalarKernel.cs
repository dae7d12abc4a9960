using System.Numerics;
using System.Runtime.CompilerServices;
using Words = ManagedChaCha.ChaChaWords<ManagedChaCha.ScalarKernel.Word, uint>;

namespace ManagedChaCha;

/// <summary>One block in general registers.</summary>
internal static unsafe class ScalarKernel
{
    /// <summary>Writes one block of keystream.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Block(uint* keystream, uint* state)
    {
        Permute(out Words x, out Row<uint> c, state);
        AddRow(keystream, state, x.X0, x.X1, x.X2, x.X3);
        AddRow(keystream + 4, state + 4, x.X4, x.X5, x.X6, x.X7);
        AddRow(keystream + 8, state + 8, c.W8, c.W9, c.W10, c.W11);
        AddRow(keystream + 12, state + 12, x.X12, x.X13, x.X14, x.X15);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void ReplaceKeyWithHChaCha(uint* state)
    {
        Permute(out Words x, out _, state);
        (state[4], state[5], state[6], state[7]) = (x.X0, x.X1, x.X2, x.X3);
        (state[8], state[9], state[10], state[11]) = (x.X12, x.X13, x.X14, x.X15);
    }

    /// <summary>
    /// Copies the state, and runs the first round on the three columns that hold no part of word 12. They are the same
    /// for every block, so a kernel that starts from the copy saves 3 of its 80 quarter rounds.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void MixFixedColumns(uint* copy, uint* state)
    {
        (copy[0], copy[4], copy[8], copy[12]) = (state[0], state[4], state[8], state[12]);
        for (nint i = 1; i < 4; i++)
        {
            (uint a, uint b, uint c, uint d) = (state[i], state[4 + i], state[8 + i], state[12 + i]);
            Words.QuarterRound(ref a, ref b, ref c, ref d);
            (copy[i], copy[4 + i], copy[8 + i], copy[12 + i]) = (a, b, c, d);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Permute(out Words x, out Row<uint> c, uint* state)
    {
        (x.X0, x.X1, x.X2, x.X3) = (state[0], state[1], state[2], state[3]);
        (x.X4, x.X5, x.X6, x.X7) = (state[4], state[5], state[6], state[7]);
        (c.W8, c.W9, c.W10, c.W11) = (state[8], state[9], state[10], state[11]);
        (x.X12, x.X13, x.X14, x.X15) = (state[12], state[13], state[14], state[15]);
        for (int round = 0; round < 20; round += 2)
        {
            x.DoubleRound(ref c);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void AddRow(uint* output, uint* row, uint a, uint b, uint c, uint d)
    {
        output[0] = a + row[0];
        output[1] = b + row[1];
        output[2] = c + row[2];
        output[3] = d + row[3];
    }

    internal readonly struct Word : IChaChaWords<uint>
    {
        public static uint Add(uint x, uint y) => x + y;

        public static uint Xor(uint x, uint y) => x ^ y;

        public static uint RotateLeft(uint x, byte bits) => BitOperations.RotateLeft(x, bits);
    }
}
