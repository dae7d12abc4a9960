using System.Runtime.CompilerServices;
using static ManagedChaCha.Blake2Constants;

namespace ManagedChaCha;

/// <summary>
/// Two sets of <see cref="Blake2LaneKernel{TLanes, T}"/> in flight on a CPU with 16 vector registers. As in
/// <see cref="SpilledPairKernel{TLanes, T}"/>, only words 4 to 7 stay in registers.
/// </summary>
internal static unsafe class Blake2SpilledPairKernel<TLanes, T>
    where TLanes : struct, IBlake2Lanes<T>
    where T : unmanaged
{
    /// <inheritdoc cref="Blake2LaneKernel{TLanes, T}.CompressSet"/>
    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    public static void CompressSetPair(
        Blake2Set<T>* memory, ushort* schedule, byte* block, nint stride, ulong count, bool last)
    {
        for (Blake2Set<T>* set = memory; set < memory + 2; set++, block += Blake2LaneKernel<TLanes, T>.Lanes * stride)
        {
            Blake2LaneKernel<TLanes, T>.Transpose(set, block, stride);
            T* v = (T*)&set->Work, chain = (T*)&set->Chain;
            for (nint i = 0; i < 8; i++)
            {
                v[i] = chain[i];
                v[8 + i] = TLanes.Broadcast(IV[(int)i]);
            }

            v[12] = TLanes.Broadcast(IV4 ^ count);
            v[14] = TLanes.Broadcast(last ? ~IV6 : IV6);
        }

        Permute((T*)&memory[0].Work, (T*)&memory[1].Work, schedule);
        for (Blake2Set<T>* set = memory; set < memory + 2; set++)
        {
            T* v = (T*)&set->Work, chain = (T*)&set->Chain;
            for (nint i = 0; i < 8; i++)
            {
                chain[i] = TLanes.Xor(TLanes.Xor(v[i], v[8 + i]), chain[i]);
            }
        }
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization | MethodImplOptions.NoInlining)]
    private static void Permute(T* x, T* y, ushort* schedule)
    {
        T x4 = x[4], x5 = x[5], x6 = x[6], x7 = x[7], y4 = y[4], y5 = y[5], y6 = y[6], y7 = y[7];
        for (ushort* s = schedule; s < schedule + Blake2Schedule.Length; s += 16)
        {
            Columns(x, s, ref x4, ref x5, ref x6, ref x7);
            Columns(y, s, ref y4, ref y5, ref y6, ref y7);
            Diagonals(x, s, ref x4, ref x5, ref x6, ref x7);
            Diagonals(y, s, ref y4, ref y5, ref y6, ref y7);
        }

        x[4] = x4;
        x[5] = x5;
        x[6] = x6;
        x[7] = x7;
        y[4] = y4;
        y[5] = y5;
        y[6] = y6;
        y[7] = y7;
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Columns(T* v, ushort* schedule, ref T v4, ref T v5, ref T v6, ref T v7)
    {
        Mix(v, 0, ref v4, 8, 12, schedule[0], schedule[1]);
        Mix(v, 1, ref v5, 9, 13, schedule[2], schedule[3]);
        Mix(v, 2, ref v6, 10, 14, schedule[4], schedule[5]);
        Mix(v, 3, ref v7, 11, 15, schedule[6], schedule[7]);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Diagonals(T* v, ushort* schedule, ref T v4, ref T v5, ref T v6, ref T v7)
    {
        Mix(v, 0, ref v5, 10, 15, schedule[8], schedule[9]);
        Mix(v, 1, ref v6, 11, 12, schedule[10], schedule[11]);
        Mix(v, 2, ref v7, 8, 13, schedule[12], schedule[13]);
        Mix(v, 3, ref v4, 9, 14, schedule[14], schedule[15]);
    }

    /// <summary>The function G. The message words follow the working state in <see cref="Blake2Set{T}"/>.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    private static void Mix(T* v, int aIndex, ref T b, int cIndex, int dIndex, nuint firstWord, nuint secondWord)
    {
        T a = TLanes.Add(TLanes.Add(v[aIndex], *(T*)((byte*)v + firstWord + (16 * sizeof(T)))), b);
        T d = TLanes.XorRotate(a, v[dIndex], 32);
        T c = TLanes.Add(d, v[cIndex]);
        b = TLanes.XorRotate(b, c, 24);
        a = TLanes.Add(TLanes.Add(a, *(T*)((byte*)v + secondWord + (16 * sizeof(T)))), b);
        d = TLanes.XorRotate(d, a, 16);
        c = TLanes.Add(c, d);
        b = TLanes.XorRotate(b, c, 63);
        v[aIndex] = a;
        v[dIndex] = d;
        v[cIndex] = c;
    }
}
