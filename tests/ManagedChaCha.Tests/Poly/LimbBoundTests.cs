using System.Numerics;
using static TestKit.ReferencePoly1305;

namespace ManagedChaCha.Tests;

/// <summary>Each bound that a comment in src/ManagedChaCha/Poly states, with inputs on the bound.</summary>
public sealed class LimbBoundTests : KernelTests
{
    /// <summary>The largest limb that a carry leaves.</summary>
    private const ulong CarriedLimb = (1 << 26) + (1 << 15) - 1;

    /// <summary>A partly reduced sum has a top limb of at most 4.</summary>
    private static readonly BigInteger SumBound = new BigInteger(5) << 128;

    public static TheoryData<Kernel> VectorKernels => [Kernel.Vector256, Kernel.Vector512];

    [Theory, InlineData(Kernel.Scalar), MemberData(nameof(VectorKernels))]
    public void AKernelTakesAnyPartlyReducedSumAndLeavesOne(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(1);
        int group = kernel == Kernel.Scalar ? 16 : 16 << (int)kernel;
        bool scalar = kernel == Kernel.Scalar;

        // A vector kernel takes a sum to which a block has been added.
        BigInteger[] added = scalar ? [0] : [0, BigInteger.One << 129];
        foreach (BigInteger sum in EdgeSums().SelectMany(sum => added.Select(block => sum + block)))
        {
            foreach (int groups in (int[])[1, 2, 3, 5, 6, 7, PolyInternals.DotThreshold / group])
            {
                foreach (byte[] key in (byte[][])[Inputs.Filled(16, 0xFF), Block(1), Block(4), random.SkewedBytes(16)])
                {
                    int length = (groups * group) + 16 + (16 * random.Next(group / 16));
                    byte[] message = random.Next(3) == 0 ? random.SkewedBytes(length) : Inputs.Filled(length, 0xFF);
                    BigInteger actual = PolyInternals.Absorb(kernel, sum, R(key), message);
                    Assert.Equal(Sum(scalar ? sum : sum * R(key), R(key), message), actual % P);
                    Assert.InRange(actual, 0, SumBound - 1);
                }
            }
        }
    }

    [Fact]
    public void TheTagIsRightForAnyPartlyReducedSum()
    {
        foreach (BigInteger sum in EdgeSums())
        {
            foreach (BigInteger s in (BigInteger[])[0, 1, ulong.MaxValue, UInt128.MaxValue - 4, UInt128.MaxValue])
            {
                Assert.Equal(Block((sum % P) + s), PolyInternals.WriteTag(sum, s));
            }
        }
    }

    [Theory, MemberData(nameof(VectorKernels))]
    public void AProductOfLimbsBelow2To28AndACarriedNumberStaysBelow21Times2To55(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        foreach (ulong[] x in Limbs([0, (1 << 28) - 1]))
        {
            foreach (ulong[] y in Limbs([0, 1 << 26, (1 << 27) - 1]))
            {
                ulong[] product = PolyInternals.Multiply(kernel, x, y);
                Assert.Equal(Value(x) * Value(y) % P, Value(product) % P);
                Assert.InRange(product.Max(), 0ul, (21ul << 55) - 1);
            }
        }
    }

    [Theory, MemberData(nameof(VectorKernels))]
    public void CarryBringsLimbsBelow63Times2To58Below2To26Plus2To15(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        foreach (ulong[] x in Limbs([0, (1 << 26) - 1, 1 << 26, (63ul << 58) - (1ul << 38), (63ul << 58) - 1]))
        {
            ulong[] carried = PolyInternals.Carry(kernel, x);
            Assert.Equal(Value(x) % P, Value(carried) % P);
            Assert.InRange(carried.Max(), 0ul, CarriedLimb);
        }
    }

    [Theory, MemberData(nameof(VectorKernels))]
    public void TheLanesOfAProductWithLimbsBelow2To60AddUpToAPartlyReducedSum(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        foreach (ulong[] x in Limbs([0, (1 << 23) - 1, (1 << 26) - 1, (1ul << 60) - 1]))
        {
            BigInteger sum = PolyInternals.AddLanes(kernel, x);
            Assert.Equal((Value(x) << (int)kernel) % P, sum % P);
            Assert.InRange(sum, 0, SumBound - 1);
        }
    }

    [Theory, MemberData(nameof(VectorKernels))]
    public void ATableEntryTimes2To32IsCarried(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        foreach (ulong[] x in Limbs([0, (1 << 20) - 1, (1 << 26) - 1, CarriedLimb]))
        {
            ulong[] shifted = PolyInternals.ShiftByWord(kernel, x);
            Assert.Equal((Value(x) << 32) % P, Value(shifted) % P);
            Assert.InRange(shifted.Max(), 0ul, CarriedLimb);
        }
    }

    /// <summary>No key gives a table this large in every limb. One more group in a run would overflow.</summary>
    [Theory, MemberData(nameof(VectorKernels))]
    public void NoRunOfTheDotProductOverflowsWithTheLargestTableWordsAndSum(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        BigInteger entry = Value([.. Enumerable.Repeat(CarriedLimb, 5)]), lastBlock = (BigInteger.One << 129) - 1;
        BigInteger wordsAndPadBit = (4 * (BigInteger)uint.MaxValue) + 1;
        foreach (ulong[] sum in Limbs([0, (1 << 28) - 1]))
        {
            for (int groups = 1; groups <= PolyInternals.LongestRun; groups++)
            {
                byte[] message = Inputs.Filled(groups * (16 << (int)kernel), 0xFF);
                ulong[] actual = PolyInternals.AbsorbRun(kernel, sum, CarriedLimb, message);
                BigInteger expected = ((Value(sum) + ((groups - 1) * wordsAndPadBit)) * entry) + lastBlock;
                Assert.Equal(expected % P, Value(actual) % P);
                Assert.InRange(actual.Max(), 0ul, CarriedLimb);
            }
        }
    }

    /// <summary>Sums around each limb's border, the prime, and the bound itself.</summary>
    private static IEnumerable<BigInteger> EdgeSums() =>
        from edge in ((int[])[26, 52, 64, 78, 104]).Select(bits => BigInteger.One << bits)
            .Concat(Enumerable.Range(0, 6).Select(top => new BigInteger(top) << 128))
            .Append((BigInteger.One << 130) + (BigInteger.One << 64))
        from offset in Enumerable.Range(-7, 14)
        where edge + offset >= 0 && edge + offset < SumBound
        select edge + offset;

    /// <summary>Every five limbs that can be made of these values.</summary>
    private static IEnumerable<ulong[]> Limbs(ulong[] values, int count = 5) => count == 0
        ? [[]]
        : Limbs(values, count - 1).SelectMany(rest => values.Select(value => (ulong[])[value, .. rest]));

    private static BigInteger Value(ulong[] limbs) =>
        limbs.Select((limb, i) => new BigInteger(limb) << (26 * i)).Aggregate(BigInteger.Add);
}
