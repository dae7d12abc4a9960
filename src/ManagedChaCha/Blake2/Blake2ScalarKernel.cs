using System.Diagnostics;
using System.Numerics;
using System.Runtime.CompilerServices;
using static ManagedChaCha.Blake2Constants;

namespace ManagedChaCha;

/// <summary>The compression function of RFC 7693, section 3.2, for one message.</summary>
internal static unsafe class Blake2ScalarKernel
{
    /// <param name="chain">The eight words of the chain value, updated in place.</param>
    /// <param name="block">The first block, of 128 bytes.</param>
    /// <param name="blocks">How many blocks there are.</param>
    /// <param name="count">The bytes hashed, the first block's included.</param>
    /// <param name="last">Whether the block ends the message. It must then be the only one.</param>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void Compress(ulong* chain, byte* block, int blocks, ulong count, bool last)
    {
        Debug.Assert(blocks == 1 || !last);
        for (; blocks > 0; blocks--, block += BlockSize, count += BlockSize)
        {
            CompressBlock(chain, block, count, last);
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static void CompressBlock(ulong* chain, byte* block, ulong count, bool last)
    {
        Row<ulong> c;
        KeepInMemory(&c);
        c.W8 = IV0;
        c.W9 = IV1;
        c.W10 = IV2;
        c.W11 = IV3;

        // A tuple or a conditional would take the address of a field, and .NET 8 then keeps them all in memory.
        ulong lastFlag = last ? ulong.MaxValue : 0;
        Work v;
        v.V0 = chain[0];
        v.V1 = chain[1];
        v.V2 = chain[2];
        v.V3 = chain[3];
        v.V4 = chain[4];
        v.V5 = chain[5];
        v.V6 = chain[6];
        v.V7 = chain[7];
        v.V12 = IV4 ^ count;
        v.V13 = IV5;
        v.V14 = IV6 ^ lastFlag;
        v.V15 = IV7;

        // Unrolled, so that every message word has a constant address.
        v.Round(ref c, block, Sigma0);
        v.Round(ref c, block, Sigma1);
        v.Round(ref c, block, Sigma2);
        v.Round(ref c, block, Sigma3);
        v.Round(ref c, block, Sigma4);
        v.Round(ref c, block, Sigma5);
        v.Round(ref c, block, Sigma6);
        v.Round(ref c, block, Sigma7);
        v.Round(ref c, block, Sigma8);
        v.Round(ref c, block, Sigma9);
        v.Round(ref c, block, Sigma0);
        v.Round(ref c, block, Sigma1);

        chain[0] ^= v.V0 ^ c.W8;
        chain[1] ^= v.V1 ^ c.W9;
        chain[2] ^= v.V2 ^ c.W10;
        chain[3] ^= v.V3 ^ c.W11;
        chain[4] ^= v.V4 ^ v.V12;
        chain[5] ^= v.V5 ^ v.V13;
        chain[6] ^= v.V6 ^ v.V14;
        chain[7] ^= v.V7 ^ v.V15;
        c = default;
    }

    /// <summary>Does nothing, but a local whose address went to a call stays out of the registers.</summary>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static void KeepInMemory(void* _)
    {
    }

    private struct Work
    {
        public ulong V0, V1, V2, V3, V4, V5, V6, V7, V12, V13, V14, V15;

        /// <summary>
        /// Four G functions run step by step beside each other, so the CPU always sees independent work. Each half of
        /// G takes every other digit of sigma, and adds that message word before the word that is ready last.
        /// </summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Round(ref Row<ulong> c, byte* block, ulong sigma)
        {
            HalfOfColumns(ref c, block, sigma >> 36, 32, 24);
            HalfOfColumns(ref c, block, sigma >> 32, 16, 63);
            HalfOfDiagonals(ref c, block, sigma >> 4, 32, 24);
            HalfOfDiagonals(ref c, block, sigma, 16, 63);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void HalfOfColumns(ref Row<ulong> c, byte* block, ulong words, int firstBits, int secondBits)
        {
            ulong sum;
            V0 = V0 + Unsafe.ReadUnaligned<ulong>(block + (8 * ((words >> 24) & 15))) + V4;
            V1 = V1 + Unsafe.ReadUnaligned<ulong>(block + (8 * ((words >> 16) & 15))) + V5;
            V2 = V2 + Unsafe.ReadUnaligned<ulong>(block + (8 * ((words >> 8) & 15))) + V6;
            V3 = V3 + Unsafe.ReadUnaligned<ulong>(block + (8 * (words & 15))) + V7;
            V12 = BitOperations.RotateRight(V12 ^ V0, firstBits);
            V13 = BitOperations.RotateRight(V13 ^ V1, firstBits);
            V14 = BitOperations.RotateRight(V14 ^ V2, firstBits);
            V15 = BitOperations.RotateRight(V15 ^ V3, firstBits);
            c.W8 = sum = c.W8 + V12;
            V4 = BitOperations.RotateRight(V4 ^ sum, secondBits);
            c.W9 = sum = c.W9 + V13;
            V5 = BitOperations.RotateRight(V5 ^ sum, secondBits);
            c.W10 = sum = c.W10 + V14;
            V6 = BitOperations.RotateRight(V6 ^ sum, secondBits);
            c.W11 = sum = c.W11 + V15;
            V7 = BitOperations.RotateRight(V7 ^ sum, secondBits);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void HalfOfDiagonals(ref Row<ulong> c, byte* block, ulong words, int firstBits, int secondBits)
        {
            ulong sum;
            V3 = V3 + Unsafe.ReadUnaligned<ulong>(block + (8 * (words & 15))) + V4;
            V0 = V0 + Unsafe.ReadUnaligned<ulong>(block + (8 * ((words >> 24) & 15))) + V5;
            V1 = V1 + Unsafe.ReadUnaligned<ulong>(block + (8 * ((words >> 16) & 15))) + V6;
            V2 = V2 + Unsafe.ReadUnaligned<ulong>(block + (8 * ((words >> 8) & 15))) + V7;
            V14 = BitOperations.RotateRight(V14 ^ V3, firstBits);
            V15 = BitOperations.RotateRight(V15 ^ V0, firstBits);
            V12 = BitOperations.RotateRight(V12 ^ V1, firstBits);
            V13 = BitOperations.RotateRight(V13 ^ V2, firstBits);
            c.W9 = sum = c.W9 + V14;
            V4 = BitOperations.RotateRight(V4 ^ sum, secondBits);
            c.W10 = sum = c.W10 + V15;
            V5 = BitOperations.RotateRight(V5 ^ sum, secondBits);
            c.W11 = sum = c.W11 + V12;
            V6 = BitOperations.RotateRight(V6 ^ sum, secondBits);
            c.W8 = sum = c.W8 + V13;
            V7 = BitOperations.RotateRight(V7 ^ sum, secondBits);
        }
    }
}
