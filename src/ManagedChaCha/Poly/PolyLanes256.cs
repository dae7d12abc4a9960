using System.Runtime.CompilerServices;
using System.Runtime.Intrinsics;
using System.Runtime.Intrinsics.X86;
using static System.Runtime.CompilerServices.MethodImplOptions;
using V = System.Runtime.Intrinsics.Vector256<ulong>;

namespace ManagedChaCha;

internal readonly unsafe struct PolyLanes256 : IPolyLanes<V>
{
    public static V Broadcast(ulong word) => Vector256.Create(word);

    public static V Add(V x, V y) => x + y;

    public static V And(V x, V y) => x & y;

    public static V ShiftLeft(V x, int bits) => x << bits;

    public static V ShiftRight(V x, int bits) => x >>> bits;

    [MethodImpl(AggressiveInlining)]
    public static V Multiply(V x, V y) => Avx2.Multiply(x.AsUInt32(), y.AsUInt32());

    public static V Select(V mask, V x, V y) => Vector256.ConditionalSelect(mask, x, y);

    public static V SpreadFirst(V x) => Vector256.Shuffle(x, V.Zero);

    [MethodImpl(AggressiveInlining)]
    public static V BlocksWithout(ulong bit) =>
        Vector256.Equals(Vector256.Create(0ul, 2, 1, 3) & Broadcast(bit), V.Zero);

    [MethodImpl(AggressiveInlining)]
    public static void LoadBlocks(out V low, out V high, byte* blocks)
    {
        V first = Vector256.Load((ulong*)blocks), second = Vector256.Load((ulong*)blocks + V.Count);
        (low, high) = (Avx2.UnpackLow(first, second), Avx2.UnpackHigh(first, second));
    }

    public static ulong Sum(V x) => Vector256.Sum(x);
}
