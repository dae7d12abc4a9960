using System.Runtime.CompilerServices;
using static ManagedChaCha.Blake2Constants;

namespace ManagedChaCha;

/// <summary>The compression function of RFC 7693, section 3.2, with one message in each lane.</summary>
internal static unsafe class Blake2LaneKernel<TLanes, T>
    where TLanes : struct, IBlake2Lanes<T>
    where T : unmanaged
{
    public static int Lanes => sizeof(T) / sizeof(ulong);

    private static ReadOnlySpan<ulong> Sigma =>
        [Sigma0, Sigma1, Sigma2, Sigma3, Sigma4, Sigma5, Sigma6, Sigma7, Sigma8, Sigma9, Sigma0, Sigma1];

    /// <param name="chain">The eight words of the chain values, updated in place.</param>
    /// <param name="words">Room for 16 vectors, which holds the block afterwards.</param>
    /// <param name="block">The first lane's 128 bytes.</param>
    /// <param name="stride">The distance from one lane's block to the next lane's.</param>
    /// <param name="count">The bytes hashed in each lane, this block's included.</param>
    /// <param name="last">Whether this block ends the messages.</param>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void Compress(T* chain, T* words, byte* block, nint stride, ulong count, bool last)
    {
        for (int word = 0; word < 16; word += Lanes)
        {
            TLanes.Transpose(words + word, block + (8 * word), stride);
        }

        T v0 = chain[0], v1 = chain[1], v2 = chain[2], v3 = chain[3];
        T v4 = chain[4], v5 = chain[5], v6 = chain[6], v7 = chain[7];
        T v8 = TLanes.Broadcast(IV0), v9 = TLanes.Broadcast(IV1);
        T v10 = TLanes.Broadcast(IV2), v11 = TLanes.Broadcast(IV3);
        T v12 = TLanes.Broadcast(IV4 ^ count), v13 = TLanes.Broadcast(IV5);
        T v14 = TLanes.Broadcast(last ? ~IV6 : IV6), v15 = TLanes.Broadcast(IV7);
        foreach (ulong sigma in Sigma)
        {
            Mix(ref v0, ref v4, ref v8, ref v12, words, sigma >> 56);
            Mix(ref v1, ref v5, ref v9, ref v13, words, sigma >> 48);
            Mix(ref v2, ref v6, ref v10, ref v14, words, sigma >> 40);
            Mix(ref v3, ref v7, ref v11, ref v15, words, sigma >> 32);
            Mix(ref v0, ref v5, ref v10, ref v15, words, sigma >> 24);
            Mix(ref v1, ref v6, ref v11, ref v12, words, sigma >> 16);
            Mix(ref v2, ref v7, ref v8, ref v13, words, sigma >> 8);
            Mix(ref v3, ref v4, ref v9, ref v14, words, sigma);
        }

        Fold(chain, v0, v8);
        Fold(chain + 1, v1, v9);
        Fold(chain + 2, v2, v10);
        Fold(chain + 3, v3, v11);
        Fold(chain + 4, v4, v12);
        Fold(chain + 5, v5, v13);
        Fold(chain + 6, v6, v14);
        Fold(chain + 7, v7, v15);
    }

    /// <summary>The function G. The message word is added first, because b is the last to be ready.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Mix(ref T a, ref T b, ref T c, ref T d, T* words, ulong indexes)
    {
        a = TLanes.Add(TLanes.Add(a, words[(indexes >> 4) & 15]), b);
        d = TLanes.XorRotate32(d, a);
        c = TLanes.Add(c, d);
        b = TLanes.XorRotate24(b, c);
        a = TLanes.Add(TLanes.Add(a, words[indexes & 15]), b);
        d = TLanes.XorRotate16(d, a);
        c = TLanes.Add(c, d);
        b = TLanes.XorRotate63(b, c);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Fold(T* chain, T low, T high) => *chain = TLanes.Xor(*chain, TLanes.Xor(low, high));
}
