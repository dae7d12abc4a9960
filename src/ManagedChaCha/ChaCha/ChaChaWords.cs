using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>The working state of the rounds. As an inlined local, its fields live in registers.</summary>
internal struct ChaChaWords<TLanes, T>
    where TLanes : struct, IChaChaWords<T>
{
    public T X0, X1, X2, X3, X4, X5, X6, X7, X8, X9, X10, X11, X12, X13, X14, X15;

    /// <summary>RFC 8439, section 2.1.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static void QuarterRound(ref T a, ref T b, ref T c, ref T d)
    {
        a = TLanes.Add(a, b);
        d = TLanes.XorRotate16(d, a);
        c = TLanes.Add(c, d);
        b = TLanes.XorRotate12(b, c);
        a = TLanes.Add(a, b);
        d = TLanes.XorRotate8(d, a);
        c = TLanes.Add(c, d);
        b = TLanes.XorRotate7(b, c);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void ColumnRound()
    {
        QuarterRound(ref X0, ref X4, ref X8, ref X12);
        QuarterRound(ref X1, ref X5, ref X9, ref X13);
        QuarterRound(ref X2, ref X6, ref X10, ref X14);
        QuarterRound(ref X3, ref X7, ref X11, ref X15);
    }

    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public void DiagonalRound()
    {
        QuarterRound(ref X0, ref X5, ref X10, ref X15);
        QuarterRound(ref X1, ref X6, ref X11, ref X12);
        QuarterRound(ref X2, ref X7, ref X8, ref X13);
        QuarterRound(ref X3, ref X4, ref X9, ref X14);
    }
}
