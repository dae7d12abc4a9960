using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace ManagedChaCha;

/// <summary>
/// In each lane, a number modulo p = 2^130 - 5 in five limbs: L0 + L1 * 2^26 + ... + L4 * 2^104.
/// It is called <i>carried</i> when every limb is below 2^27.
/// </summary>
internal unsafe struct PolyLimbs<TLanes, T>
    where TLanes : struct, IPolyLanes<T>
    where T : unmanaged
{
    public const ulong LimbMask = (1 << 26) - 1;

    /// <summary>The vectors that <see cref="StoreAsFactor"/> writes, and how many of them lie before limb 0.</summary>
    public const int FactorLength = 9, FactorOffset = 4;

    public T L0, L1, L2, L3, L4;

    public static ulong Lanes => (ulong)sizeof(T) / sizeof(ulong);

    /// <summary>
    /// Takes a carried x in all n lanes, and leaves x^(n - i), carried, in lane i or in the lane of block i. It also
    /// writes x^n, in every lane, as a factor.
    /// </summary>
    [MethodImpl(AggressiveInlining)]
    public void RaiseByLane(T* factor, bool inBlockOrder)
    {
        // n - i = 1 + the sum of the bits that i lacks. Lane 0 lacks them all, so it holds the next square of x.
        T numbers = inBlockOrder ? TLanes.BlockNumbers : TLanes.LaneNumbers;
        PolyLimbs<TLanes, T> square = this;
        for (ulong bit = 1; bit < Lanes; bit *= 2)
        {
            square.OrOne(TLanes.IsZero(TLanes.And(numbers, TLanes.Broadcast(bit))));
            Multiply(square);
            Carry();
            square = FirstLane();
        }

        square.StoreAsFactor(factor);
    }

    /// <summary>As <see cref="AddProduct"/> from zero, with the same bounds, for a factor that serves once.</summary>
    [MethodImpl(AggressiveInlining)]
    public void Multiply(in PolyLimbs<TLanes, T> y)
    {
        // Each limb of y in turn wraps around, times 5, so that 16 registers are enough.
        T x0 = L0, x1 = L1, x2 = L2, x3 = L3, x4 = L4, y0 = y.L0, y1 = y.L1, y2 = y.L2, y3 = y.L3, y4 = y.L4;
        L4 = TLanes.Dot(x0, y4, x1, y3, x2, y2, x3, y1, x4, y0);
        y4 = TLanes.Times5(y4);
        L3 = TLanes.Dot(x0, y3, x1, y2, x2, y1, x3, y0, x4, y4);
        y3 = TLanes.Times5(y3);
        L2 = TLanes.Dot(x0, y2, x1, y1, x2, y0, x3, y4, x4, y3);
        y2 = TLanes.Times5(y2);
        L1 = TLanes.Dot(x0, y1, x1, y0, x2, y4, x3, y3, x4, y2);
        y1 = TLanes.Times5(y1);
        L0 = TLanes.Dot(x0, y0, x1, y4, x2, y3, x3, y2, x4, y1);
    }

    /// <summary>Keeps the lanes in which the mask is all ones, and sets those in which it is zero to 1.</summary>
    [MethodImpl(AggressiveInlining)]
    private void OrOne(T mask)
    {
        L0 = TLanes.Select(mask, L0, TLanes.Broadcast(1));
        L1 = TLanes.And(mask, L1);
        L2 = TLanes.And(mask, L2);
        L3 = TLanes.And(mask, L3);
        L4 = TLanes.And(mask, L4);
    }

    /// <summary>The number of lane 0, in every lane.</summary>
    [MethodImpl(AggressiveInlining)]
    public readonly PolyLimbs<TLanes, T> FirstLane() => new()
    {
        L0 = TLanes.SpreadFirst(L0),
        L1 = TLanes.SpreadFirst(L1),
        L2 = TLanes.SpreadFirst(L2),
        L3 = TLanes.SpreadFirst(L3),
        L4 = TLanes.SpreadFirst(L4),
    };

    [MethodImpl(AggressiveInlining)]
    public void Add(in PolyLimbs<TLanes, T> x)
    {
        L0 = TLanes.Add(L0, x.L0);
        L1 = TLanes.Add(L1, x.L1);
        L2 = TLanes.Add(L2, x.L2);
        L3 = TLanes.Add(L3, x.L3);
        L4 = TLanes.Add(L4, x.L4);
    }

    /// <summary>Multiplies a carried number by 2^32, which is one limb and 6 bits, and carries it.</summary>
    [MethodImpl(AggressiveInlining)]
    public void ShiftByWord()
    {
        T top = TLanes.Times5(L4);
        L4 = TLanes.ShiftLeft(L3, 6);
        L3 = TLanes.ShiftLeft(L2, 6);
        L2 = TLanes.ShiftLeft(L1, 6);
        L1 = TLanes.ShiftLeft(L0, 6);
        L0 = TLanes.ShiftLeft(top, 6);
        Carry();
    }

    /// <summary>Splits low + high * 2^64 + top * 2^104. With top at most 4 * 2^24, the result is carried.</summary>
    [MethodImpl(AggressiveInlining)]
    public void Split(T low, T high, T top)
    {
        T mask = TLanes.Broadcast(LimbMask);
        L0 = TLanes.And(low, mask);
        L1 = TLanes.And(TLanes.ShiftRight(low, 26), mask);
        L2 = TLanes.And(TLanes.Add(TLanes.ShiftRight(low, 52), TLanes.ShiftLeft(high, 12)), mask);
        L3 = TLanes.And(TLanes.ShiftRight(high, 14), mask);
        L4 = TLanes.Add(TLanes.ShiftRight(high, 40), top);
    }

    /// <summary>Loads one block in each lane, with its pad bit. Every limb is below 2^26.</summary>
    [MethodImpl(AggressiveInlining)]
    public void Load(byte* blocks)
    {
        TLanes.LoadBlocks(out T low, out T high, blocks);
        Split(low, high, TLanes.Broadcast(1 << 24));
    }

    /// <summary>The same in fewer steps, for a sum that is yet to be carried. Every limb is below 2^52.</summary>
    [MethodImpl(AggressiveInlining)]
    public void LoadUncarried(byte* blocks)
    {
        TLanes.LoadBlocks(out T low, out T high, blocks);
        T mask = TLanes.Broadcast((1ul << 52) - 1);
        L0 = TLanes.And(low, mask);
        L1 = default;
        L2 = TLanes.And(TLanes.Add(TLanes.ShiftRight(low, 52), TLanes.ShiftLeft(high, 12)), mask);
        L3 = default;
        L4 = TLanes.Add(TLanes.ShiftRight(high, 40), TLanes.Broadcast(1 << 24));
    }

    /// <summary>
    /// Adds x * y, where x has limbs below 2^28 and y is a carried number. Each of the five terms of a limb is below
    /// 2^28 * 5 * 2^27, and together they add less than 21 * 2^55 &lt; 2^60.
    /// </summary>
    /// <param name="x">The first factor.</param>
    /// <param name="y">The second, at the address of limb 0 in the layout of <see cref="StoreAsFactor"/>.</param>
    [MethodImpl(AggressiveInlining)]
    public void AddProduct(in PolyLimbs<TLanes, T> x, T* y)
    {
        TLanes.AddMultiple(ref L0, ref L1, ref L2, ref L3, ref L4, x.L0, y);
        TLanes.AddMultiple(ref L0, ref L1, ref L2, ref L3, ref L4, x.L1, y - 1);
        TLanes.AddMultiple(ref L0, ref L1, ref L2, ref L3, ref L4, x.L2, y - 2);
        TLanes.AddMultiple(ref L0, ref L1, ref L2, ref L3, ref L4, x.L3, y - 3);
        TLanes.AddMultiple(ref L0, ref L1, ref L2, ref L3, ref L4, x.L4, y - 4);
    }

    /// <summary>
    /// Writes the limbs at y[0..5], and limbs 1 to 4 times 5 at y[-4..0]. Since 2^130 = 5 (mod p), the five words from
    /// y[-k] are then the number times 2^(26k). They are below 5 * 2^27, so they fit a 32-bit multiplier.
    /// </summary>
    [MethodImpl(AggressiveInlining)]
    public readonly void StoreAsFactor(T* y)
    {
        y[0] = L0;
        y[1] = L1;
        y[2] = L2;
        y[3] = L3;
        y[4] = L4;
        y[-4] = TLanes.Times5(L1);
        y[-3] = TLanes.Times5(L2);
        y[-2] = TLanes.Times5(L3);
        y[-1] = TLanes.Times5(L4);
    }

    /// <summary>
    /// Carries limbs that are below 63 * 2^58, in two chains that run side by side. No sum overflows, so a first carry
    /// is below 2^38, and L0 with five times that is below 2^41. The second carries into L1 and L4 are then below 2^15
    /// and 2^13, and every limb ends below 2^26 + 2^15.
    /// </summary>
    [MethodImpl(AggressiveInlining)]
    public void Carry()
    {
        T top = default;
        TLanes.Carry(ref L3, ref L4);
        TLanes.Carry(ref L0, ref L1);
        TLanes.Carry(ref L4, ref top);
        L0 = TLanes.Add(L0, TLanes.Times5(top));
        TLanes.Carry(ref L1, ref L2);
        TLanes.Carry(ref L2, ref L3);
        TLanes.Carry(ref L0, ref L1);
        TLanes.Carry(ref L3, ref L4);
    }
}
