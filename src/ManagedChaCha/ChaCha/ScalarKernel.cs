using System.Numerics;
using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>One block in general registers.</summary>
internal static unsafe class ScalarKernel
{
    /// <summary>Writes one block of keystream.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Block(uint* keystream, uint* state)
    {
        Permute(out Words x, state);
        AddRow(keystream, state, x.X0, x.X1, x.X2, x.X3);
        AddRow(keystream + 4, state + 4, x.X4, x.X5, x.X6, x.X7);
        AddRow(keystream + 8, state + 8, x.X8, x.X9, x.X10, x.X11);
        AddRow(keystream + 12, state + 12, x.X12, x.X13, x.X14, x.X15);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void ReplaceKeyWithHChaCha(uint* state)
    {
        Permute(out Words x, state);
        state[4] = x.X0;
        state[5] = x.X1;
        state[6] = x.X2;
        state[7] = x.X3;
        state[8] = x.X12;
        state[9] = x.X13;
        state[10] = x.X14;
        state[11] = x.X15;
    }

    /// <summary>
    /// Copies the state, and runs the first round on the three columns that hold no part of word 12. They are the same
    /// for every block, so a kernel that starts from the copy saves 3 of its 80 quarter rounds.
    /// </summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void MixFixedColumns(uint* copy, uint* state)
    {
        copy[0] = state[0];
        copy[4] = state[4];
        copy[8] = state[8];
        copy[12] = state[12];
        for (nint i = 1; i < 4; i++)
        {
            uint a = state[i], b = state[4 + i], c = state[8 + i], d = state[12 + i];
            Step(ref a, b, ref d, 16);
            Step(ref c, d, ref b, 12);
            Step(ref a, b, ref d, 8);
            Step(ref c, d, ref b, 7);
            copy[i] = a;
            copy[4 + i] = b;
            copy[8 + i] = c;
            copy[12 + i] = d;
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Permute(out Words x, uint* state)
    {
        // One by one: a tuple takes the addresses of the fields, and .NET 8 then keeps them all in memory.
        x.X0 = state[0];
        x.X1 = state[1];
        x.X2 = state[2];
        x.X3 = state[3];
        x.X4 = state[4];
        x.X5 = state[5];
        x.X6 = state[6];
        x.X7 = state[7];
        x.X8 = state[8];
        x.X9 = state[9];
        x.X10 = state[10];
        x.X11 = state[11];
        x.X12 = state[12];
        x.X13 = state[13];
        x.X14 = state[14];
        x.X15 = state[15];
        for (int round = 0; round < 20; round += 2)
        {
            x.HalfColumnRound(16, 12);
            x.HalfColumnRound(8, 7);
            x.HalfDiagonalRound(16, 12);
            x.HalfDiagonalRound(8, 7);
        }
    }

    /// <summary>A quarter round (RFC 8439, section 2.1) is four steps, by 16, 12, 8 and 7 bits.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Step(ref uint sum, uint addend, ref uint rotated, int bits)
    {
        uint next = sum + addend;
        sum = next;
        rotated = BitOperations.RotateLeft(rotated ^ next, bits);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void AddRow(uint* output, uint* row, uint a, uint b, uint c, uint d)
    {
        output[0] = a + row[0];
        output[1] = b + row[1];
        output[2] = c + row[2];
        output[3] = d + row[3];
    }

    /// <summary>The four quarter rounds of a round go step by step, so the CPU always sees independent work.</summary>
    private struct Words
    {
        public uint X0, X1, X2, X3, X4, X5, X6, X7, X8, X9, X10, X11, X12, X13, X14, X15;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void HalfColumnRound(int firstBits, int secondBits)
        {
            Step(ref X0, X4, ref X12, firstBits);
            Step(ref X1, X5, ref X13, firstBits);
            Step(ref X2, X6, ref X14, firstBits);
            Step(ref X3, X7, ref X15, firstBits);
            Step(ref X8, X12, ref X4, secondBits);
            Step(ref X9, X13, ref X5, secondBits);
            Step(ref X10, X14, ref X6, secondBits);
            Step(ref X11, X15, ref X7, secondBits);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void HalfDiagonalRound(int firstBits, int secondBits)
        {
            Step(ref X3, X4, ref X14, firstBits);
            Step(ref X0, X5, ref X15, firstBits);
            Step(ref X1, X6, ref X12, firstBits);
            Step(ref X2, X7, ref X13, firstBits);
            Step(ref X9, X14, ref X4, secondBits);
            Step(ref X10, X15, ref X5, secondBits);
            Step(ref X11, X12, ref X6, secondBits);
            Step(ref X8, X13, ref X7, secondBits);
        }
    }
}
