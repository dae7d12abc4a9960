using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static System.Runtime.CompilerServices.MethodImplOptions;
using V = System.Runtime.Intrinsics.Vector256<uint>;

namespace ManagedChaCha;

internal readonly unsafe struct ChaChaLanes256 : IChaChaLanes<V>
{
    public static V RowCounters => Vector256.Create(0u, 0, 0, 0, 1, 0, 0, 0);

    public static V ColumnCounters => Vector256.Create(0u, 2, 4, 6, 1, 3, 5, 7);

    public static V Add(V x, V y) => x + y;

    public static V Xor(V x, V y) => x ^ y;

    // AVX2 has no rotation. By whole bytes, one shuffle does it.
#pragma warning disable CA1857 // The count is a constant once this is inlined.
    [MethodImpl(AggressiveInlining)]
    public static V RotateLeft(V x, byte bits)
    {
        if (Avx512F.VL.IsSupported)
        {
            return Avx512F.VL.RotateLeft(x, bits);
        }

        if (bits == 16)
        {
            return ShuffleBytes(x, 0x0504070601000302, 0x0D0C0F0E09080B0A);
        }

        return bits == 8 ? ShuffleBytes(x, 0x0605040702010003, 0x0E0D0C0F0A09080B) : (x << bits) | (x >>> (32 - bits));
    }

    [MethodImpl(AggressiveInlining)]
    public static void Step(ref V sum, V addend, ref V rotated, byte bits)
    {
        if (Avx512F.VL.IsSupported)
        {
            rotated = Avx512F.VL.RotateLeft((sum += addend) ^ rotated, bits);
        }
        else
        {
            rotated = RotateLeft((sum += addend) ^ rotated, bits);
        }
    }
#pragma warning restore CA1857

    public static V BroadcastWord(uint word) => Vector256.Create(word);

    public static V FirstWord(uint word) => Vector256.CreateScalar(word);

    [MethodImpl(AggressiveInlining)]
    public static V EachRow(uint word) =>
        Vector256.Create(word) & Vector256.Create(~0u, 0, 0, 0, ~0u, 0, 0, 0);

    public static V BroadcastRow(uint* row) => Avx2.BroadcastVector128ToVector256(row);

    public static V TurnRows1(V x) => Avx2.Shuffle(x, 0b00_11_10_01);

    public static V TurnRows2(V x) => Avx2.Shuffle(x, 0b01_00_11_10);

    public static V TurnRows3(V x) => Avx2.Shuffle(x, 0b10_01_00_11);

    [MethodImpl(AggressiveInlining)]
    public static void Transpose(ref V a, ref V b, ref V c, ref V d)
    {
        Vector256<ulong> abLow = Avx2.UnpackLow(a, b).AsUInt64(), abHigh = Avx2.UnpackHigh(a, b).AsUInt64();
        Vector256<ulong> cdLow = Avx2.UnpackLow(c, d).AsUInt64(), cdHigh = Avx2.UnpackHigh(c, d).AsUInt64();
        a = Avx2.UnpackLow(abLow, cdLow).AsUInt32();
        b = Avx2.UnpackHigh(abLow, cdLow).AsUInt32();
        c = Avx2.UnpackLow(abHigh, cdHigh).AsUInt32();
        d = Avx2.UnpackHigh(abHigh, cdHigh).AsUInt32();
    }

    [MethodImpl(AggressiveInlining)]
    public static void XorBlocks(byte* output, byte* input, V a, V b, V c, V d)
    {
        uint* from = (uint*)input, to = (uint*)output;
        (Avx2.Permute2x128(a, b, 0x20) ^ Vector256.Load(from)).Store(to);
        (Avx2.Permute2x128(c, d, 0x20) ^ Vector256.Load(from + 8)).Store(to + 8);
        (Avx2.Permute2x128(a, b, 0x31) ^ Vector256.Load(from + 16)).Store(to + 16);
        (Avx2.Permute2x128(c, d, 0x31) ^ Vector256.Load(from + 24)).Store(to + 24);
    }

    [MethodImpl(AggressiveInlining)]
    private static V ShuffleBytes(V x, ulong low, ulong high) =>
        Avx2.Shuffle(x.AsByte(), Vector256.Create(low, high, low, high).AsByte()).AsUInt32();
}
