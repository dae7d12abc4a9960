using System.Runtime.CompilerServices;
using static System.Numerics.BitOperations;
using static ManagedChaCha.Blake2Constants;

namespace ManagedChaCha;

/// <summary>The compression function of RFC 7693, section 3.2, for one message.</summary>
internal static unsafe class Blake2ScalarKernel
{
    // The rows of the schedule as constants: one hex digit for each word, from the left.
    private const ulong Sigma0 = 0x0123456789ABCDEF, Sigma1 = 0xEA489FD61C02B753;
    private const ulong Sigma2 = 0xB8C052FDAE367194, Sigma3 = 0x7931DCBE265A40F8;
    private const ulong Sigma4 = 0x905724AFE1BC683D, Sigma5 = 0x2C6A0B834D75FE19;
    private const ulong Sigma6 = 0xC51FED4A0763928B, Sigma7 = 0xDB7EC13950F4862A;
    private const ulong Sigma8 = 0x6FE9B308C2D714A5, Sigma9 = 0xA2847615FB9E3CD0;

    /// <param name="chain">The eight words of the chain value, updated in place.</param>
    /// <param name="block">128 bytes of the message.</param>
    /// <param name="count">The bytes hashed, this block's included.</param>
    /// <param name="last">Whether this block ends the message.</param>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Compress(ulong* chain, byte* block, ulong count, bool last)
    {
        Work v;
        Row<ulong> c;
        KeepInMemory(&c);
        (v.V0, v.V1, v.V2, v.V3) = (chain[0], chain[1], chain[2], chain[3]);
        (v.V4, v.V5, v.V6, v.V7) = (chain[4], chain[5], chain[6], chain[7]);
        (c.W8, c.W9, c.W10, c.W11) = (IV0, IV1, IV2, IV3);
        (v.V12, v.V13, v.V14, v.V15) = (IV4 ^ count, IV5, last ? ~IV6 : IV6, IV7);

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
            V12 = RotateRight(V12 ^ V0, firstBits);
            V13 = RotateRight(V13 ^ V1, firstBits);
            V14 = RotateRight(V14 ^ V2, firstBits);
            V15 = RotateRight(V15 ^ V3, firstBits);
            c.W8 = sum = c.W8 + V12;
            V4 = RotateRight(V4 ^ sum, secondBits);
            c.W9 = sum = c.W9 + V13;
            V5 = RotateRight(V5 ^ sum, secondBits);
            c.W10 = sum = c.W10 + V14;
            V6 = RotateRight(V6 ^ sum, secondBits);
            c.W11 = sum = c.W11 + V15;
            V7 = RotateRight(V7 ^ sum, secondBits);
        }

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private void HalfOfDiagonals(ref Row<ulong> c, byte* block, ulong words, int firstBits, int secondBits)
        {
            ulong sum;
            V3 = V3 + Unsafe.ReadUnaligned<ulong>(block + (8 * (words & 15))) + V4;
            V0 = V0 + Unsafe.ReadUnaligned<ulong>(block + (8 * ((words >> 24) & 15))) + V5;
            V1 = V1 + Unsafe.ReadUnaligned<ulong>(block + (8 * ((words >> 16) & 15))) + V6;
            V2 = V2 + Unsafe.ReadUnaligned<ulong>(block + (8 * ((words >> 8) & 15))) + V7;
            V14 = RotateRight(V14 ^ V3, firstBits);
            V15 = RotateRight(V15 ^ V0, firstBits);
            V12 = RotateRight(V12 ^ V1, firstBits);
            V13 = RotateRight(V13 ^ V2, firstBits);
            c.W9 = sum = c.W9 + V14;
            V4 = RotateRight(V4 ^ sum, secondBits);
            c.W10 = sum = c.W10 + V15;
            V5 = RotateRight(V5 ^ sum, secondBits);
            c.W11 = sum = c.W11 + V12;
            V6 = RotateRight(V6 ^ sum, secondBits);
            c.W8 = sum = c.W8 + V13;
            V7 = RotateRight(V7 ^ sum, secondBits);
        }
    }
}
