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

    public T L0, L1, L2, L3, L4;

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

    /// <summary>
    /// Adds x * y, where x has limbs below 2^28 and y is a carried number. Each of the five terms of a limb is below
    /// 2^28 * 5 * 2^27, and together they add less than 21 * 2^55 &lt; 2^60.
    /// </summary>
    /// <param name="x">The first factor.</param>
    /// <param name="y">The second, at the address of limb 0 in the layout of <see cref="StoreAsFactor"/>.</param>
    [MethodImpl(AggressiveInlining)]
    public void AddProduct(in PolyLimbs<TLanes, T> x, T* y)
    {
        AddMultiple(x.L0, y);
        AddMultiple(x.L1, y - 1);
        AddMultiple(x.L2, y - 2);
        AddMultiple(x.L3, y - 3);
        AddMultiple(x.L4, y - 4);
    }

    /// <summary>
    /// Writes the limbs at y[0..5], and limbs 1 to 4 times 5 at y[-4..0]. Since 2^130 = 5 (mod p), the five words from
    /// y[-k] are then the number times 2^(26k). They are below 5 * 2^27, so they fit a 32-bit multiplier.
    /// </summary>
    [MethodImpl(AggressiveInlining)]
    public readonly void StoreAsFactor(T* y)
    {
        (y[0], y[1], y[2], y[3], y[4]) = (L0, L1, L2, L3, L4);
        (y[-4], y[-3], y[-2], y[-1]) = (Times5(L1), Times5(L2), Times5(L3), Times5(L4));
    }

    /// <summary>
    /// Carries limbs that are below 2^62, in two chains that run side by side. A first carry is below 2^36 + 2^10, and
    /// five times that into L0 is below 2^39. So the second carries into L1 and L4 are below 2^13 and 2^11, and every
    /// limb ends below 2^26 + 2^13.
    /// </summary>
    [MethodImpl(AggressiveInlining)]
    public void Carry()
    {
        L4 = TLanes.Add(L4, TakeCarry(ref L3));
        L1 = TLanes.Add(L1, TakeCarry(ref L0));
        L0 = TLanes.Add(L0, Times5(TakeCarry(ref L4)));
        L2 = TLanes.Add(L2, TakeCarry(ref L1));
        L3 = TLanes.Add(L3, TakeCarry(ref L2));
        L1 = TLanes.Add(L1, TakeCarry(ref L0));
        L4 = TLanes.Add(L4, TakeCarry(ref L3));
    }

    [MethodImpl(AggressiveInlining)]
    private static T TakeCarry(ref T limb)
    {
        T carry = TLanes.ShiftRight(limb, 26);
        limb = TLanes.And(limb, TLanes.Broadcast(LimbMask));
        return carry;
    }

    [MethodImpl(AggressiveInlining)]
    private static T Times5(T x) => TLanes.Add(x, TLanes.ShiftLeft(x, 2));

    [MethodImpl(AggressiveInlining)]
    private void AddMultiple(T x, T* y)
    {
        L0 = TLanes.Add(L0, TLanes.Multiply(x, y[0]));
        L1 = TLanes.Add(L1, TLanes.Multiply(x, y[1]));
        L2 = TLanes.Add(L2, TLanes.Multiply(x, y[2]));
        L3 = TLanes.Add(L3, TLanes.Multiply(x, y[3]));
        L4 = TLanes.Add(L4, TLanes.Multiply(x, y[4]));
    }
}
