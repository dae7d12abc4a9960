using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static System.Runtime.CompilerServices.MethodImplOptions;
using V = System.Runtime.Intrinsics.Vector256<ulong>;

namespace ManagedChaCha;

internal readonly unsafe struct Blake2Lanes256 : IBlake2Lanes<V>
{
    public static V Broadcast(ulong word) => Vector256.Create(word);

    public static V Add(V x, V y) => x + y;

    public static V Xor(V x, V y) => x ^ y;

    [MethodImpl(AggressiveInlining)]
    public static V XorRotate(V x, V y, byte bits) => RotateRight(x ^ y, bits);

    // AVX2 has no rotation. By whole bytes, one shuffle does it. On Zen 4 that of whole words takes one cycle, and a
    // rotation two.
#pragma warning disable CA1857 // The count is a constant once this is inlined.
    [MethodImpl(AggressiveInlining)]
    private static V RotateRight(V x, byte bits)
    {
        if (bits == 32)
        {
            return Avx2.Shuffle(x.AsUInt32(), 0b10_11_00_01).AsUInt64();
        }

        if (Avx512F.VL.IsSupported)
        {
            return Avx512F.VL.RotateRight(x, bits);
        }

        if (bits == 24)
        {
            return ShuffleBytes(x, 0x0201000706050403, 0x0A09080F0E0D0C0B);
        }

        return bits == 16 ? ShuffleBytes(x, 0x0100070605040302, 0x09080F0E0D0C0B0A) : (x >>> 63) | (x + x);
    }
#pragma warning restore CA1857

    [MethodImpl(AggressiveInlining)]
    public static void Transpose(V* words, byte* first, nint stride)
    {
        V a = Vector256.Load((ulong*)first), b = Vector256.Load((ulong*)(first + stride));
        V c = Vector256.Load((ulong*)(first + (2 * stride))), d = Vector256.Load((ulong*)(first + (3 * stride)));
        V abEven = Avx2.UnpackLow(a, b), abOdd = Avx2.UnpackHigh(a, b);
        V cdEven = Avx2.UnpackLow(c, d), cdOdd = Avx2.UnpackHigh(c, d);
        words[0] = Avx2.Permute2x128(abEven, cdEven, 0x20);
        words[1] = Avx2.Permute2x128(abOdd, cdOdd, 0x20);
        words[2] = Avx2.Permute2x128(abEven, cdEven, 0x31);
        words[3] = Avx2.Permute2x128(abOdd, cdOdd, 0x31);
    }

    [MethodImpl(AggressiveInlining)]
    private static V ShuffleBytes(V x, ulong low, ulong high) =>
        Avx2.Shuffle(x.AsByte(), Vector256.Create(low, high, low, high).AsByte()).AsUInt64();
}
