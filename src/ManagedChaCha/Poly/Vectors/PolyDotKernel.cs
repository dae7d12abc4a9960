using System.Diagnostics;
using System.Runtime.CompilerServices;
using static System.Runtime.CompilerServices.MethodImplOptions;

namespace ManagedChaCha;

/// <summary>
/// The middle of a long message for <see cref="PolyVectorKernel{TLanes, T}"/>. With R = r^n, a <i>run</i> of k steps
/// of Horner's rule is sum * R^k + group 1 * R^(k - 1) + ... + group k. A table holds each power of R times 2^0, 2^32,
/// 2^64 and 2^96, so the four 32-bit words of a block are multiplied as they are, and one carry serves the whole run.
/// </summary>
/// <remarks>
/// The table's limbs come from a carry, so they are below 2^26 + 2^15, and a product with a word is below
/// 1.001 * 2^58. A limb of a run adds up 15 * 4 of those, less than 21 * 2^28 * 1.001 * 2^26 &lt; 2 * 2^58 for the sum,
/// and less than 2^53 for the pad bits and the last group. That is below the 63 * 2^58 that a carry takes.
/// </remarks>
internal static unsafe class PolyDotKernel<TLanes, T>
    where TLanes : struct, IPolyLanes<T>
    where T : unmanaged
{
    public const int LongestRun = 16;

    // Limb j of R^(LongestRun - i) * 2^(32 * w) is at table[w * WordStride + j * LongestRun + i].
    // Word 4 is the pad bit.
    private const int WordStride = 5 * LongestRun, TableLength = 5 * WordStride, TableSize = TableLength * 8;

    private static int GroupSize => PolyVectorKernel<TLanes, T>.GroupSize;

    /// <param name="sum">Has limbs below 2^28, and ends carried.</param>
    /// <param name="powers">Has R in lane 0, as a carry left it.</param>
    /// <param name="message">The groups.</param>
    /// <param name="groups">How many there are.</param>
    [MethodImpl(AggressiveOptimization | NoInlining)]
    public static void Absorb(ref PolyLimbs<TLanes, T> sum, in PolyLimbs<TLanes, T> powers, byte* message, int groups)
    {
        Debug.Assert(groups > 0);
        const int Size = TableSize + (PolyLimbs<TLanes, T>.FactorLength * StackMemory.Alignment);
        byte* scratch = stackalloc byte[Size + StackMemory.Alignment];
        ulong* table = (ulong*)StackMemory.Align(scratch);
        T* factor = (T*)(table + TableLength) + PolyLimbs<TLanes, T>.FactorOffset;
        WriteTable(table, powers, factor);

        (int runs, int rest) = Math.DivRem(groups, LongestRun);
        AbsorbRuns(ref sum, table, factor, message, LongestRun, runs);
        if (rest > 0)
        {
            AbsorbRuns(ref sum, table + LongestRun - rest, factor, message + ((groups - rest) * GroupSize), rest, 1);
        }

        StackMemory.Wipe(table, Size);
        StackMemory.WipeSpills();
    }

    /// <summary>Absorbs runs of one length, with a table that starts at R^length.</summary>
    [MethodImpl(AggressiveOptimization | NoInlining)]
    public static void AbsorbRuns(
        ref PolyLimbs<TLanes, T> total, ulong* table, T* factor, byte* message, nint length, int runs)
    {
        Debug.Assert(length is > 0 and <= LongestRun);
        Broadcast(table).StoreAsFactor(factor);
        PolyLimbs<TLanes, T> padBits = default, sum = total;
        for (ulong* power = table + 1; power < table + length; power++)
        {
            padBits.Add(Broadcast(power + (4 * WordStride)));
        }

        for (; runs > 0; runs--, message += GroupSize)
        {
            PolyLimbs<TLanes, T> next = padBits, last = default;
            for (ulong* power = table + 1; power < table + length; power++, message += GroupSize)
            {
                TLanes.LoadBlocks(out T low, out T high, message);
                AddMultiple(ref next, low, power);
                AddMultiple(ref next, TLanes.ShiftRight(low, 32), power + WordStride);
                AddMultiple(ref next, high, power + (2 * WordStride));
                AddMultiple(ref next, TLanes.ShiftRight(high, 32), power + (3 * WordStride));
            }

            last.LoadUncarried(message);
            next.Add(last);
            next.AddProduct(sum, factor);
            next.Carry();
            sum = next;
        }

        total = sum;
    }

    /// <summary>Each lane computes one power, from the end of the table back.</summary>
    [MethodImpl(AggressiveOptimization | NoInlining)]
    private static void WriteTable(ulong* table, in PolyLimbs<TLanes, T> first, T* factor)
    {
        PolyLimbs<TLanes, T> powers = first.FirstLane();
        powers.RaiseByLane(factor, inBlockOrder: false);
        for (ulong* entry = table + LongestRun - PolyLimbs<TLanes, T>.Lanes; ; entry -= PolyLimbs<TLanes, T>.Lanes)
        {
            PolyLimbs<TLanes, T> x = powers;
            Store(entry, x);
            for (ulong* word = entry + WordStride; word < table + TableLength; word += WordStride)
            {
                x.ShiftByWord();
                Store(word, x);
            }

            if (entry == table)
            {
                break;
            }

            x = default;
            x.AddProduct(powers, factor);
            x.Carry();
            powers = x;
        }
    }

    [MethodImpl(AggressiveInlining)]
    private static void AddMultiple(ref PolyLimbs<TLanes, T> sum, T word, ulong* entry)
    {
        sum.L0 = TLanes.Add(sum.L0, TLanes.Multiply(word, entry));
        sum.L1 = TLanes.Add(sum.L1, TLanes.Multiply(word, entry + LongestRun));
        sum.L2 = TLanes.Add(sum.L2, TLanes.Multiply(word, entry + (2 * LongestRun)));
        sum.L3 = TLanes.Add(sum.L3, TLanes.Multiply(word, entry + (3 * LongestRun)));
        sum.L4 = TLanes.Add(sum.L4, TLanes.Multiply(word, entry + (4 * LongestRun)));
    }

    [MethodImpl(AggressiveInlining)]
    private static PolyLimbs<TLanes, T> Broadcast(ulong* entry) => new()
    {
        L0 = TLanes.Broadcast(entry[0]),
        L1 = TLanes.Broadcast(entry[LongestRun]),
        L2 = TLanes.Broadcast(entry[2 * LongestRun]),
        L3 = TLanes.Broadcast(entry[3 * LongestRun]),
        L4 = TLanes.Broadcast(entry[4 * LongestRun]),
    };

    [MethodImpl(AggressiveInlining)]
    private static void Store(ulong* entry, in PolyLimbs<TLanes, T> x)
    {
        *(T*)entry = x.L0;
        *(T*)(entry + LongestRun) = x.L1;
        *(T*)(entry + (2 * LongestRun)) = x.L2;
        *(T*)(entry + (3 * LongestRun)) = x.L3;
        *(T*)(entry + (4 * LongestRun)) = x.L4;
    }
}
