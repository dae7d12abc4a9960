using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static System.Runtime.CompilerServices.MethodImplOptions;
using V = System.Runtime.Intrinsics.Vector512<ulong>;

namespace ManagedChaCha;

internal readonly unsafe struct Blake2Lanes512 : IBlake2Lanes<V>
{
    public static V Broadcast(ulong word) => Vector512.Create(word);

    public static V Add(V x, V y) => x + y;

    public static V Xor(V x, V y) => x ^ y;

#pragma warning disable CA1857 // The count is a constant once this is inlined.
    public static V XorRotate(V x, V y, byte bits) => Avx512F.RotateRight(x ^ y, bits);
#pragma warning restore CA1857

    [MethodImpl(AggressiveInlining)]
    public static void Transpose(V* words, byte* first, nint stride)
    {
        Interleave(out V even0, out V odd0, first, stride);
        Interleave(out V even1, out V odd1, first + (2 * stride), stride);
        Interleave(out V even2, out V odd2, first + (4 * stride), stride);
        Interleave(out V even3, out V odd3, first + (6 * stride), stride);
        TransposePairs(words, even0, even1, even2, even3);
        TransposePairs(words + 1, odd0, odd1, odd2, odd3);
    }

    [MethodImpl(AggressiveInlining)]
    private static void Interleave(out V even, out V odd, byte* first, nint stride)
    {
        V x = Vector512.Load((ulong*)first), y = Vector512.Load((ulong*)(first + stride));
        even = Avx512F.UnpackLow(x, y);
        odd = Avx512F.UnpackHigh(x, y);
    }

    [MethodImpl(AggressiveInlining)]
    private static void TransposePairs(V* words, V a, V b, V c, V d)
    {
        V ab01 = Avx512F.Shuffle4x128(a, b, 0b01_00_01_00), ab23 = Avx512F.Shuffle4x128(a, b, 0b11_10_11_10);
        V cd01 = Avx512F.Shuffle4x128(c, d, 0b01_00_01_00), cd23 = Avx512F.Shuffle4x128(c, d, 0b11_10_11_10);
        words[0] = Avx512F.Shuffle4x128(ab01, cd01, 0b10_00_10_00);
        words[2] = Avx512F.Shuffle4x128(ab01, cd01, 0b11_01_11_01);
        words[4] = Avx512F.Shuffle4x128(ab23, cd23, 0b10_00_10_00);
        words[6] = Avx512F.Shuffle4x128(ab23, cd23, 0b11_01_11_01);
    }
}
