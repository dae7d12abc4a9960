using System.Diagnostics;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;
using static ManagedChaCha.Poly1305State;

namespace ManagedChaCha;

/// <summary>
/// Poly1305 over groups of n blocks, one in each lane. Lane i runs Horner's rule on blocks i, i + n, i + 2n and so on,
/// with r^n as its multiplier. At the end it is multiplied by r^(n - i), and the lanes are added up.
/// </summary>
/// <remarks>
/// The groups are counted from the end, so no block is left for scalar code. The first group is filled from the front
/// with zeros that have no pad bit, and add nothing.
/// </remarks>
internal static unsafe class PolyVectorKernel<TLanes, T>
    where TLanes : struct, IPolyLanes<T>
    where T : unmanaged
{
    /// <summary>Below this many bytes, the table of the dot product costs more than it saves.</summary>
    public const int DotThreshold = 5120;

    /// <summary>Below this many groups, r^2n costs more than the carries that it saves.</summary>
    private const int PairThreshold = 6;

    // Where things lie in the scratch, in vectors. A factor is addressed at its limb 0.
    private const int FirstGroupAt = 0, LastGroupAt = 4, PowersAt = 7, OneGroupAt = 16, TwoGroupsAt = 25;
    private const int UsedBySingles = 22, Used = 30;

    public static int GroupSize => 2 * sizeof(T);

    /// <summary>
    /// Absorbs h, as a block that is yet to be multiplied by r; then the text, with zeros up to a whole block; then
    /// one more block.
    /// </summary>
    /// <param name="h">Has a top limb of at most 6, and ends with one of at most 4.</param>
    /// <param name="r">The two halves of r.</param>
    /// <param name="text">The text.</param>
    /// <param name="length">Its bytes, which are a group or more.</param>
    /// <param name="last">The last block.</param>
    /// <param name="memory">Aligned, of <see cref="ScratchSize"/> bytes. It ends wiped.</param>
    [MethodImpl(AggressiveOptimization | NoInlining)]
    public static void Absorb(ref PolyNumber h, ref ulong r, byte* text, int length, byte* last, byte* memory)
    {
        Debug.Assert(length >= GroupSize && h.Top <= 6 && Used * sizeof(T) <= ScratchSize);
        T* scratch = (T*)memory, oneGroup = scratch + OneGroupAt, twoGroups = scratch + TwoGroupsAt;
        var powers = (PolyLimbs<TLanes, T>*)(scratch + PowersAt);
        nuint blocks = (((nuint)length + BlockSize - 1) / BlockSize) + 1;
        nint lead = (nint)(blocks % PolyLimbs<TLanes, T>.Lanes), groups = (nint)(blocks / PolyLimbs<TLanes, T>.Lanes);

        // A load that spans several stores has to wait for them, so these come before the powers of r.
        byte* firstGroup = LayFirstGroup(scratch + FirstGroupAt, h, text, lead);
        byte* lastGroup = LayLastGroup(scratch + LastGroupAt, text, length, last);
        text += lead * BlockSize;

        PolyLimbs<TLanes, T> sum = default, next = default;
        next.Split(TLanes.Broadcast(r), TLanes.Broadcast(Unsafe.Add(ref r, 1)), default);
        next.RaiseByLane(oneGroup, inBlockOrder: true);
        *powers = next;

        nint pairs = 0;
        int used = UsedBySingles;
        if (groups >= PairThreshold && length < DotThreshold)
        {
            pairs = groups / 2;
            used = Used;
            sum = next.FirstLane();
            next = default;
            next.AddProduct(sum, oneGroup);
            next.Carry();
            next.StoreAsFactor(twoGroups);
        }

        TLanes.LoadBlocks(out T low, out T high, firstGroup);
        sum.Split(low, high, FirstTops(h.Top, lead));
        if (length >= DotThreshold)
        {
            used = Used;
            var total = (PolyLimbs<TLanes, T>*)twoGroups;
            *total = sum;
            PolyDotKernel<TLanes, T>.Absorb(ref *total, *powers, text, (int)groups - 1);
            sum = *total;
            groups = 1;
        }

        for (; groups > 2 * pairs; groups--, text += GroupSize)
        {
            // As an argument, this choice would have .NET 8 keep the limbs in memory.
            byte* group = groups == 1 ? lastGroup : text;
            next.LoadUncarried(group);
            next.AddProduct(sum, oneGroup);
            next.Carry();
            sum = next;
        }

        // Two groups for each carry. Two products and a block stay below 2^61 + 2^52, within what Carry takes.
        for (; pairs > 0; pairs--, text += 2 * GroupSize)
        {
            byte* second = pairs == 1 ? lastGroup : text + GroupSize;
            next.LoadUncarried(second);
            next.AddProduct(sum, twoGroups);
            sum.Load(text);
            next.AddProduct(sum, oneGroup);
            next.Carry();
            sum = next;
        }

        sum.Multiply(*powers);
        h = AddLanes(sum);
        StackMemory.Wipe(scratch, used * sizeof(T));
    }

    /// <summary>Writes zeros, h and the start of the text. Returns the group that ends with the lead blocks.</summary>
    [MethodImpl(AggressiveInlining)]
    private static byte* LayFirstGroup(T* fourVectors, in PolyNumber h, byte* text, nint lead)
    {
        byte* start = (byte*)fourVectors;
        Unsafe.InitBlockUnaligned(start, 0, (uint)(2 * sizeof(T)));
        ((ulong*)(start + GroupSize))[-2] = h.Low;
        ((ulong*)(start + GroupSize))[-1] = h.Middle;
        CopyGroup(fourVectors + 2, text);
        return start + (lead * BlockSize);
    }

    /// <summary>Writes the end of the text, its padding and the last block. Returns the group that they end.</summary>
    [MethodImpl(AggressiveInlining)]
    private static byte* LayLastGroup(T* threeVectors, byte* text, int length, byte* last)
    {
        CopyGroup(threeVectors, text + length - GroupSize);
        threeVectors[2] = default;
        byte* padded = (byte*)threeVectors + (-length & (BlockSize - 1));
        Unsafe.CopyBlockUnaligned(padded + GroupSize, last, BlockSize);
        return padded + BlockSize;
    }

    [MethodImpl(AggressiveInlining)]
    private static void CopyGroup(T* to, byte* from)
    {
        to[0] = Unsafe.ReadUnaligned<T>(from);
        to[1] = Unsafe.ReadUnaligned<T>(from + sizeof(T));
    }

    /// <summary>The first group's bits from 2^128 up, in limb 4: none for the zeros, h's own, then pad bits.</summary>
    [MethodImpl(AggressiveInlining)]
    private static T FirstTops(ulong top, nint lead)
    {
        // Block i of the group is block i + lead - n of the text, and h is block -1.
        T place = TLanes.Add(TLanes.BlockNumbers, TLanes.Broadcast((ulong)lead - PolyLimbs<TLanes, T>.Lanes));
        T isText = TLanes.IsZero(TLanes.ShiftRight(place, 63));
        T isH = TLanes.IsZero(TLanes.Add(place, TLanes.Broadcast(1)));
        return TLanes.Add(TLanes.And(isText, TLanes.Broadcast(1 << 24)), TLanes.And(isH, TLanes.Broadcast(top << 24)));
    }

    /// <summary>Adds up the lanes of a product, whose limbs are below 2^60.</summary>
    [MethodImpl(AggressiveInlining)]
    public static PolyNumber AddLanes(in PolyLimbs<TLanes, T> x)
    {
        // Each sum is below 2^63, so a carry is below 2^38 and five of them fit too. The last two carries, into limbs
        // that are cut to 26 bits, are below 2^38 and 2^13. So l4 < 2^26 + 2^13, and Top <= 4.
        const ulong Mask = PolyLimbs<TLanes, T>.LimbMask;
        ulong l3 = TLanes.Sum(x.L3);
        ulong l4 = TLanes.Sum(x.L4) + (l3 >> 26);
        ulong l0 = TLanes.Sum(x.L0) + (5 * (l4 >> 26));
        ulong l1 = TLanes.Sum(x.L1) + (l0 >> 26);
        ulong l2 = TLanes.Sum(x.L2) + (l1 >> 26);
        l3 = (l3 & Mask) + (l2 >> 26);
        l4 = (l4 & Mask) + (l3 >> 26);
        return new(
            (l0 & Mask) | ((l1 & Mask) << 26) | (l2 << 52),
            ((l2 & Mask) >> 12) | ((l3 & Mask) << 14) | (l4 << 40),
            l4 >> 24);
    }
}
