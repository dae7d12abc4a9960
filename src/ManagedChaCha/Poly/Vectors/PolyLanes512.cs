using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static System.Runtime.CompilerServices.MethodImplOptions;
using V = System.Runtime.Intrinsics.Vector512<ulong>;

namespace ManagedChaCha;

internal readonly unsafe struct PolyLanes512 : IPolyLanes<V>
{
    public static V LaneNumbers
    {
        [MethodImpl(AggressiveInlining)]
        get => Vector512.Create(0ul, 1, 2, 3, 4, 5, 6, 7);
    }

    public static V BlockNumbers
    {
        [MethodImpl(AggressiveInlining)]
        get => Vector512.Create(0ul, 4, 1, 5, 2, 6, 3, 7);
    }

    public static V Broadcast(ulong word) => Vector512.Create(word);

    public static V Add(V x, V y) => x + y;

    public static V And(V x, V y) => x & y;

    public static V ShiftLeft(V x, int bits) => x << bits;

    public static V ShiftRight(V x, int bits) => x >>> bits;

    [MethodImpl(AggressiveInlining)]
    public static V Times5(V x) => x + (x << 2);

    [MethodImpl(AggressiveInlining)]
    public static void Carry(ref V from, ref V to)
    {
        to += from >>> 26;
        from &= Vector512.Create((1ul << 26) - 1);
    }

    [MethodImpl(AggressiveInlining)]
    public static void AddMultiple(ref V s0, ref V s1, ref V s2, ref V s3, ref V s4, V x, V* y)
    {
        s0 += Avx512F.Multiply(x.AsUInt32(), y[0].AsUInt32());
        s1 += Avx512F.Multiply(x.AsUInt32(), y[1].AsUInt32());
        s2 += Avx512F.Multiply(x.AsUInt32(), y[2].AsUInt32());
        s3 += Avx512F.Multiply(x.AsUInt32(), y[3].AsUInt32());
        s4 += Avx512F.Multiply(x.AsUInt32(), y[4].AsUInt32());
    }

    [MethodImpl(AggressiveInlining)]
    public static V Dot(V x0, V y0, V x1, V y1, V x2, V y2, V x3, V y3, V x4, V y4) =>
        Avx512F.Multiply(x0.AsUInt32(), y0.AsUInt32())
        + Avx512F.Multiply(x2.AsUInt32(), y2.AsUInt32())
        + Avx512F.Multiply(x3.AsUInt32(), y3.AsUInt32())
        + Avx512F.Multiply(x1.AsUInt32(), y1.AsUInt32())
        + Avx512F.Multiply(x4.AsUInt32(), y4.AsUInt32());

    [MethodImpl(AggressiveInlining)]
    public static V Multiply(V x, ulong* y) =>
        Avx512F.Multiply(x.AsUInt32(), Avx512F.BroadcastScalarToVector512(Vector128.CreateScalarUnsafe(*(uint*)y)));

    public static V Select(V mask, V x, V y) => Vector512.ConditionalSelect(mask, x, y);

    public static V SpreadFirst(V x) => Avx512F.BroadcastScalarToVector512(x.GetLower().GetLower());

    public static V IsZero(V x) => Vector512.Equals(x, V.Zero);

    [MethodImpl(AggressiveInlining)]
    public static void LoadBlocks(out V low, out V high, byte* blocks)
    {
        V first = Vector512.Load((ulong*)blocks), second = Vector512.Load((ulong*)blocks + V.Count);
        low = Avx512F.UnpackLow(first, second);
        high = Avx512F.UnpackHigh(first, second);
    }

    [MethodImpl(AggressiveInlining)]
    public static ulong Sum(V x) => PolyLanes256.Sum(x.GetLower() + x.GetUpper());
}
