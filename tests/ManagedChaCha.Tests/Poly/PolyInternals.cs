using System.Numerics;
using System.Runtime.Intrinsics;

namespace ManagedChaCha.Tests;

/// <summary>The Poly1305 kernels with plain signatures.</summary>
internal static unsafe class PolyInternals
{
    public const int LongestRun = PolyDotKernel<PolyLanes256, Vector256<ulong>>.LongestRun;
    public const int DotThreshold = PolyVectorKernel<PolyLanes256, Vector256<ulong>>.DotThreshold;

    /// <summary>Absorbs whole blocks into a partly reduced sum, which no public call can choose.</summary>
    /// <remarks>A vector kernel first multiplies that sum by r.</remarks>
    public static BigInteger Absorb(Kernel kernel, BigInteger sum, BigInteger r, byte[] message)
    {
        PolyNumber h = ToLimbs(sum);
        (ulong r0, ulong r1, _) = ToLimbs(r);
        ulong* halves = stackalloc ulong[] { r0, r1 };
        byte* scratch = stackalloc byte[Poly1305State.ScratchSize];
        fixed (byte* m = message)
        {
            int length = message.Length - 16;
            switch (kernel)
            {
                case Kernel.Vector512:
                    PolyVectorKernel<PolyLanes512, Vector512<ulong>>.Absorb(
                        ref h, ref *halves, m, length, m + length, scratch);
                    break;
                case Kernel.Vector256:
                    PolyVectorKernel<PolyLanes256, Vector256<ulong>>.Absorb(
                        ref h, ref *halves, m, length, m + length, scratch);
                    break;
                default:
                    PolyScalarKernel.Absorb(ref h, r0, r1, m, message.Length / 16, padBit: 1);
                    break;
            }
        }

        return Value(h);
    }

    public static byte[] WriteTag(BigInteger sum, BigInteger s)
    {
        byte[] tag = new byte[16];
        (ulong s0, ulong s1, _) = ToLimbs(s);
        PolyScalarKernel.WriteTag(tag, ToLimbs(sum), s0, s1);
        return tag;
    }

    /// <summary>The five limbs of x * y, not carried, on which both ways to multiply must agree.</summary>
    public static ulong[] Multiply(Kernel kernel, ulong[] x, ulong[] y) => kernel == Kernel.Vector512
        ? Lanes<PolyLanes512, Vector512<ulong>>.Multiply(x, y)
        : Lanes<PolyLanes256, Vector256<ulong>>.Multiply(x, y);

    public static ulong[] Carry(Kernel kernel, ulong[] x) => kernel == Kernel.Vector512
        ? Lanes<PolyLanes512, Vector512<ulong>>.Carry(x)
        : Lanes<PolyLanes256, Vector256<ulong>>.Carry(x);

    /// <summary>One run of the dot product, with a table whose every limb has one value.</summary>
    public static ulong[] AbsorbRun(Kernel kernel, ulong[] sum, ulong tableLimb, byte[] message) =>
        kernel == Kernel.Vector512
            ? Lanes<PolyLanes512, Vector512<ulong>>.AbsorbRun(sum, tableLimb, message)
            : Lanes<PolyLanes256, Vector256<ulong>>.AbsorbRun(sum, tableLimb, message);

    public static ulong[] ShiftByWord(Kernel kernel, ulong[] x) => kernel == Kernel.Vector512
        ? Lanes<PolyLanes512, Vector512<ulong>>.ShiftByWord(x)
        : Lanes<PolyLanes256, Vector256<ulong>>.ShiftByWord(x);

    /// <summary>The sum of 4 or 8 lanes that all hold x.</summary>
    public static BigInteger AddLanes(Kernel kernel, ulong[] x) => Value(kernel == Kernel.Vector512
        ? Lanes<PolyLanes512, Vector512<ulong>>.AddLanes(x)
        : Lanes<PolyLanes256, Vector256<ulong>>.AddLanes(x));

    private static BigInteger Value(PolyNumber h) => h.Low + ((BigInteger)h.Middle << 64) + ((BigInteger)h.Top << 128);

    private static PolyNumber ToLimbs(BigInteger x) =>
        new(ulong.CreateTruncating(x), ulong.CreateTruncating(x >> 64), (ulong)(x >> 128));

    private static class Lanes<TLanes, T>
        where TLanes : struct, IPolyLanes<T>
        where T : unmanaged
    {
        public static ulong[] Multiply(ulong[] x, ulong[] y)
        {
            T* factor = stackalloc T[9];
            Broadcast(y).StoreAsFactor(factor + 4);
            PolyLimbs<TLanes, T> product = default;
            product.AddProduct(Broadcast(x), factor + 4);
            PolyLimbs<TLanes, T> inRegisters = Broadcast(x);
            inRegisters.Multiply(Broadcast(y));
            Assert.Equal(FirstLane(product), FirstLane(inRegisters));
            return FirstLane(product);
        }

        public static PolyNumber AddLanes(ulong[] x) => PolyVectorKernel<TLanes, T>.AddLanes(Broadcast(x));

        public static ulong[] Carry(ulong[] x)
        {
            PolyLimbs<TLanes, T> limbs = Broadcast(x);
            limbs.Carry();
            return FirstLane(limbs);
        }

        public static ulong[] ShiftByWord(ulong[] x)
        {
            PolyLimbs<TLanes, T> limbs = Broadcast(x);
            limbs.ShiftByWord();
            return FirstLane(limbs);
        }

        public static ulong[] AbsorbRun(ulong[] sum, ulong tableLimb, byte[] message)
        {
            T* factor = stackalloc T[9];
            PolyLimbs<TLanes, T> limbs = Broadcast(sum);
            fixed (ulong* table = Enumerable.Repeat(tableLimb, 25 * LongestRun).ToArray())
            fixed (byte* m = message)
            {
                PolyDotKernel<TLanes, T>.AbsorbRuns(ref limbs, table, factor + 4, m, message.Length / 2 / sizeof(T), 1);
            }

            return FirstLane(limbs);
        }

        private static PolyLimbs<TLanes, T> Broadcast(ulong[] x)
        {
            T[] v = [.. x.Select(limb => TLanes.Broadcast(limb))];
            return new() { L0 = v[0], L1 = v[1], L2 = v[2], L3 = v[3], L4 = v[4] };
        }

        private static ulong[] FirstLane(PolyLimbs<TLanes, T> x) =>
            [*(ulong*)&x.L0, *(ulong*)&x.L1, *(ulong*)&x.L2, *(ulong*)&x.L3, *(ulong*)&x.L4];
    }
}
