using System.Numerics;
using System.Runtime.CompilerServices;
using Words = ManagedChaCha.ChaChaWords<ManagedChaCha.ScalarKernel.Word, uint>;

namespace ManagedChaCha;

/// <summary>One block in general registers. For a single block it is also quicker than any vector kernel.</summary>
internal static unsafe class ScalarKernel
{
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void XorBlock(byte* output, byte* input, uint* state)
    {
        Permute(out Words x, state);
        XorRow(output, input, state, x.X0, x.X1, x.X2, x.X3);
        XorRow(output + 16, input + 16, state + 4, x.X4, x.X5, x.X6, x.X7);
        XorRow(output + 32, input + 32, state + 8, x.X8, x.X9, x.X10, x.X11);
        XorRow(output + 48, input + 48, state + 12, x.X12, x.X13, x.X14, x.X15);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void ReplaceKeyWithHChaCha(ref ChaChaState state)
    {
        fixed (uint* words = &state[0])
        {
            Permute(out Words x, words);
            (words[4], words[5], words[6], words[7]) = (x.X0, x.X1, x.X2, x.X3);
            (words[8], words[9], words[10], words[11]) = (x.X12, x.X13, x.X14, x.X15);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Permute(out Words x, uint* state)
    {
        (x.X0, x.X1, x.X2, x.X3) = (state[0], state[1], state[2], state[3]);
        (x.X4, x.X5, x.X6, x.X7) = (state[4], state[5], state[6], state[7]);
        (x.X8, x.X9, x.X10, x.X11) = (state[8], state[9], state[10], state[11]);
        (x.X12, x.X13, x.X14, x.X15) = (state[12], state[13], state[14], state[15]);
        for (int round = 0; round < 20; round += 2)
        {
            x.ColumnRound();
            x.DiagonalRound();
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void XorRow(byte* output, byte* input, uint* row, uint a, uint b, uint c, uint d)
    {
        ulong low = (a + row[0]) | ((ulong)(b + row[1]) << 32);
        ulong high = (c + row[2]) | ((ulong)(d + row[3]) << 32);
        Unsafe.WriteUnaligned(output, Unsafe.ReadUnaligned<ulong>(input) ^ low);
        Unsafe.WriteUnaligned(output + 8, Unsafe.ReadUnaligned<ulong>(input + 8) ^ high);
    }

    internal readonly struct Word : IChaChaWords<uint>
    {
        public static uint Add(uint x, uint y) => x + y;

        public static uint XorRotate16(uint x, uint y) => BitOperations.RotateLeft(x ^ y, 16);

        public static uint XorRotate12(uint x, uint y) => BitOperations.RotateLeft(x ^ y, 12);

        public static uint XorRotate8(uint x, uint y) => BitOperations.RotateLeft(x ^ y, 8);

        public static uint XorRotate7(uint x, uint y) => BitOperations.RotateLeft(x ^ y, 7);
    }
}
