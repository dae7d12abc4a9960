using System.Runtime.CompilerServices;
using static System.Numerics.BitOperations;
using static ManagedChaCha.Blake2Constants;

namespace ManagedChaCha;

/// <summary>The compression function of RFC 7693, section 3.2, for one message.</summary>
internal static unsafe class Blake2ScalarKernel
{
    /// <param name="chain">The eight words of the chain value, updated in place.</param>
    /// <param name="block">128 bytes of the message.</param>
    /// <param name="count">The bytes hashed, this block's included.</param>
    /// <param name="last">Whether this block ends the message.</param>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Compress(ulong* chain, byte* block, ulong count, bool last)
    {
        Work v;
        (v.V0, v.V1, v.V2, v.V3) = (chain[0], chain[1], chain[2], chain[3]);
        (v.V4, v.V5, v.V6, v.V7) = (chain[4], chain[5], chain[6], chain[7]);
        (v.V8, v.V9, v.V10, v.V11) = (IV0, IV1, IV2, IV3);
        (v.V12, v.V13, v.V14, v.V15) = (IV4 ^ count, IV5, last ? ~IV6 : IV6, IV7);

        // Unrolled, so that every message word has a constant address.
        v.Round(block, Sigma0);
        v.Round(block, Sigma1);
        v.Round(block, Sigma2);
        v.Round(block, Sigma3);
        v.Round(block, Sigma4);
        v.Round(block, Sigma5);
        v.Round(block, Sigma6);
        v.Round(block, Sigma7);
        v.Round(block, Sigma8);
        v.Round(block, Sigma9);
        v.Round(block, Sigma0);
        v.Round(block, Sigma1);

        chain[0] ^= v.V0 ^ v.V8;
        chain[1] ^= v.V1 ^ v.V9;
        chain[2] ^= v.V2 ^ v.V10;
        chain[3] ^= v.V3 ^ v.V11;
        chain[4] ^= v.V4 ^ v.V12;
        chain[5] ^= v.V5 ^ v.V13;
        chain[6] ^= v.V6 ^ v.V14;
        chain[7] ^= v.V7 ^ v.V15;
    }

    private struct Work
    {
        public ulong V0, V1, V2, V3, V4, V5, V6, V7, V8, V9, V10, V11, V12, V13, V14, V15;

        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        public void Round(byte* block, ulong sigma)
        {
            Mix(ref V0, ref V4, ref V8, ref V12, block, sigma >> 56);
            Mix(ref V1, ref V5, ref V9, ref V13, block, sigma >> 48);
            Mix(ref V2, ref V6, ref V10, ref V14, block, sigma >> 40);
            Mix(ref V3, ref V7, ref V11, ref V15, block, sigma >> 32);
            Mix(ref V0, ref V5, ref V10, ref V15, block, sigma >> 24);
            Mix(ref V1, ref V6, ref V11, ref V12, block, sigma >> 16);
            Mix(ref V2, ref V7, ref V8, ref V13, block, sigma >> 8);
            Mix(ref V3, ref V4, ref V9, ref V14, block, sigma);
        }

        /// <summary>The function G. The message word is added first, because b is the last to be ready.</summary>
        [MethodImpl(MethodImplOptions.AggressiveInlining)]
        private static void Mix(ref ulong a, ref ulong b, ref ulong c, ref ulong d, byte* block, ulong words)
        {
            a = a + Unsafe.ReadUnaligned<ulong>(block + (8 * ((words >> 4) & 15))) + b;
            d = RotateRight(d ^ a, 32);
            c += d;
            b = RotateRight(b ^ c, 24);
            a = a + Unsafe.ReadUnaligned<ulong>(block + (8 * (words & 15))) + b;
            d = RotateRight(d ^ a, 16);
            c += d;
            b = RotateRight(b ^ c, 63);
        }
    }
}
