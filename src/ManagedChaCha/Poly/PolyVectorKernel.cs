using System.Runtime.CompilerServices;
using System.Security.Cryptography;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace ManagedChaCha;

/// <summary>
/// Poly1305 over groups of n blocks, one in each lane. Lane i runs Horner's rule on blocks i, i + n, i + 2n and so on,
/// with r^n as its multiplier. At the end it is multiplied by r^(n - i), and the lanes are added up.
/// </summary>
internal static unsafe class PolyVectorKernel<TLanes, T>
    where TLanes : struct, IPolyLanes<T>
    where T : unmanaged
{
    private const int FactorLength = 9;
    private const int ScratchSize = ((3 * FactorLength) + 1) * StackMemory.Alignment;

    public static int GroupSize => 2 * sizeof(T);

    private static ulong Lanes => (ulong)sizeof(T) / sizeof(ulong);

    /// <summary>Absorbs one or more groups of whole blocks into h.</summary>
    [MethodImpl(AggressiveOptimization | NoInlining)]
    public static void Absorb(ref PolyNumber h, ulong r0, ulong r1, byte* message, int groups)
    {
        byte* scratch = stackalloc byte[ScratchSize];
        T* lastPowers = (T*)StackMemory.Align(scratch) + 4;
        T* oneGroup = lastPowers + FactorLength, twoGroups = oneGroup + FactorLength;
        ComputePowers(lastPowers, oneGroup, twoGroups, r0, r1);

        Start(out PolyLimbs<TLanes, T> sum, h, message);
        if (groups % 2 == 0)
        {
            PolyLimbs<TLanes, T> second = default;
            second.Load(message + GroupSize);
            MultiplyAdd(out sum, sum, oneGroup, second);
        }

        AbsorbPairs(ref sum, oneGroup, twoGroups, message + ((2 - (groups % 2)) * GroupSize), (groups - 1) / 2);
        MultiplyAdd(out sum, sum, lastPowers, default);
        h = AddLanes(sum);

        sum = default;
        CryptographicOperations.ZeroMemory(new Span<byte>(scratch, ScratchSize));
    }

    /// <summary>Two groups for each carry, and the product of the first does not wait for the sum.</summary>
    [MethodImpl(AggressiveOptimization | NoInlining)]
    private static void AbsorbPairs(ref PolyLimbs<TLanes, T> total, T* oneGroup, T* twoGroups, byte* message, int pairs)
    {
        PolyLimbs<TLanes, T> sum = total;
        for (; pairs > 0; pairs--, message += 2 * GroupSize)
        {
            // Two products and a block stay below 2^61 + 2^26, within what Carry takes.
            PolyLimbs<TLanes, T> first = default, next = default;
            first.Load(message);
            next.Load(message + GroupSize);
            next.AddProduct(first, oneGroup);
            next.AddProduct(sum, twoGroups);
            next.Carry();
            sum = next;
        }

        total = sum;
    }

    /// <summary>Computes r^(n - i) in lane i, and r^n and r^2n in every lane.</summary>
    [MethodImpl(AggressiveOptimization | NoInlining)]
    private static void ComputePowers(T* lastPowers, T* oneGroup, T* twoGroups, ulong r0, ulong r1)
    {
        // n - i = 1 + the sum of the bits that i lacks. Lane 0 lacks them all, so it holds the next square of r.
        PolyLimbs<TLanes, T> powers = default;
        powers.Split(TLanes.Broadcast(r0), TLanes.Broadcast(r1), default);
        for (ulong bit = 1; ; bit *= 2)
        {
            Spread(oneGroup, powers);
            if (bit == Lanes)
            {
                break;
            }

            PolyLimbs<TLanes, T> product = default;
            product.AddProduct(powers, oneGroup);
            product.Carry();
            T chosen = TLanes.BlocksWithout(bit);
            powers.L0 = TLanes.Select(chosen, product.L0, powers.L0);
            powers.L1 = TLanes.Select(chosen, product.L1, powers.L1);
            powers.L2 = TLanes.Select(chosen, product.L2, powers.L2);
            powers.L3 = TLanes.Select(chosen, product.L3, powers.L3);
            powers.L4 = TLanes.Select(chosen, product.L4, powers.L4);
        }

        powers.StoreAsFactor(lastPowers);
        PolyLimbs<TLanes, T> square = default;
        square.AddProduct(powers, oneGroup);
        square.Carry();
        Spread(twoGroups, square);
    }

    [MethodImpl(AggressiveInlining)]
    private static void Spread(T* factor, in PolyLimbs<TLanes, T> x) => new PolyLimbs<TLanes, T>
    {
        L0 = TLanes.SpreadFirst(x.L0),
        L1 = TLanes.SpreadFirst(x.L1),
        L2 = TLanes.SpreadFirst(x.L2),
        L3 = TLanes.SpreadFirst(x.L3),
        L4 = TLanes.SpreadFirst(x.L4),
    }.StoreAsFactor(factor);

    /// <summary>The first group, with h added to its first block. Limbs are below 2^27 + 2^26.</summary>
    [MethodImpl(AggressiveInlining)]
    private static void Start(out PolyLimbs<TLanes, T> sum, in PolyNumber h, byte* message)
    {
        T firstLane = TLanes.BlocksWithout(ulong.MaxValue);
        PolyLimbs<TLanes, T> x = default, y = default;
        x.Load(message);
        y.Split(
            TLanes.And(firstLane, TLanes.Broadcast(h.Low)),
            TLanes.And(firstLane, TLanes.Broadcast(h.Middle)),
            TLanes.And(firstLane, TLanes.Broadcast(h.Top << 24)));
        (sum.L0, sum.L1, sum.L2) = (TLanes.Add(x.L0, y.L0), TLanes.Add(x.L1, y.L1), TLanes.Add(x.L2, y.L2));
        (sum.L3, sum.L4) = (TLanes.Add(x.L3, y.L3), TLanes.Add(x.L4, y.L4));
    }

    [MethodImpl(AggressiveOptimization | NoInlining)]
    private static void MultiplyAdd(
        out PolyLimbs<TLanes, T> result, in PolyLimbs<TLanes, T> x, T* y, in PolyLimbs<TLanes, T> addend)
    {
        PolyLimbs<TLanes, T> sum = addend;
        sum.AddProduct(x, y);
        sum.Carry();
        result = sum;
    }

    /// <summary>Adds up the lanes of a carried number.</summary>
    [MethodImpl(AggressiveInlining)]
    private static PolyNumber AddLanes(in PolyLimbs<TLanes, T> x)
    {
        // Each sum is below 8 * 2^27. After the fold l4 < 2^26, and the carry that reaches it is below 2^5,
        // so Top <= 4.
        const ulong Mask = PolyLimbs<TLanes, T>.LimbMask;
        ulong l4 = TLanes.Sum(x.L4);
        ulong l0 = TLanes.Sum(x.L0) + (5 * (l4 >> 26));
        ulong l1 = TLanes.Sum(x.L1) + (l0 >> 26);
        ulong l2 = TLanes.Sum(x.L2) + (l1 >> 26);
        ulong l3 = TLanes.Sum(x.L3) + (l2 >> 26);
        l4 = (l4 & Mask) + (l3 >> 26);
        return new(
            (l0 & Mask) | ((l1 & Mask) << 26) | (l2 << 52),
            ((l2 & Mask) >> 12) | ((l3 & Mask) << 14) | (l4 << 40),
            l4 >> 24);
    }
}
