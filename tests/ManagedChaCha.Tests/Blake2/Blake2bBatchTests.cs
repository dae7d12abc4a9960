namespace ManagedChaCha.Tests;

public sealed class Blake2bBatchTests : KernelTests
{
    private static readonly int[] AroundBlockEnds = [0, 1, 8, 120, 127, 128, 129, 255, 256, 257];

    [Theory, MemberData(nameof(EveryKernel))]
    public void AgreesWithBothOraclesAtEveryLength(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(1);
        foreach (int length in random.Lengths())
        {
            // One full group of this kernel. The narrower ones have their own turn.
            Shape shape = new(Count: 1 << (int)kernel, length, Stride: length + random.Next(3), Suffix: 0);
            Check(random, shape, size: 64, keySize: 0, Oracle.Both);
            Check(random, shape with { Suffix = 8 }, size: 32, keySize: 64, [Oracle.Libsodium]);
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void TakesEveryCount(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(2);
        for (int count = 1; count <= 35; count++)
        {
            foreach (int length in AroundBlockEnds)
            {
                Check(random, new(count, length, length, Suffix: 0), size: 32, keySize: 0, Oracle.Both);
                Check(random, new(count, length, length, Suffix: 0), size: 48, keySize: 32, Oracle.Both);
            }
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void TakesEveryStrideEvenOneAtWhichMessagesOverlap(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(3);
        for (int stride = 0; stride <= 400; stride++)
        {
            Check(random, new(Count: 15, Length: 260, stride, Suffix: 3), 32, stride % 65, [Oracle.Libsodium]);
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void TakesEverySuffix(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(4);
        for (int suffix = 0; suffix <= 300; suffix++)
        {
            foreach (int length in AroundBlockEnds)
            {
                Check(random, new(Count: 15, length, length + 32, suffix), 32, keySize: 0, [Oracle.Libsodium]);
                Check(random, new(Count: 15, length, length + 32, suffix), 64, keySize: 32, [Oracle.Libsodium]);
            }
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void AgreesWithLibsodiumOnRandomCases(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(5);
        for (int i = 0; i < Inputs.DifferentialCases; i++)
        {
            Shape shape = new(random.Next(1, 20), random.Length(11), random.Length(11), random.Length(9));
            Check(random, shape, random.Next(1, 65), random.Next(2) * random.Next(65), [Oracle.Libsodium]);
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void ReadsNothingPastItsArguments(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        using PageEnd messagePage = new(8 * 400), suffixPage = new(3), keyPage = new(8 * 5), tagPage = new(8 * 17);
        byte[] keys = KnownAnswer.Pattern(8 * 5), suffix = [1, 2, 3];
        for (int length = 0; length <= 400; length++)
        {
            byte[] messages = KnownAnswer.Pattern(8 * length);
            Span<byte> tags = tagPage.Place(new byte[8 * 17]);
            MessageBatch batch = new(messagePage.Place(messages), 8, length, length, suffixPage.Place(suffix));
            BLAKE2b.ComputeTags(tags, batch, keyPage.Place(keys));
            byte[] last = Oracle.Libsodium.Blake2b(17, [.. messages[^length..], .. suffix], keys[^5..]);
            Expect.Same(last, tags[^17..], $"{length} bytes");
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void AllocatesNothing(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        byte[] messages = new byte[15 * 300], keys = new byte[15 * 32], tags = new byte[15 * 32];
        Expect.NoAllocation(() =>
        {
            BLAKE2b.ComputeHashes(tags, new(messages, 15));
            BLAKE2b.ComputeTags(tags, new(messages, 15, 200, 300, keys), keys);
        });
    }

    [Fact]
    public void MessagesMayFillTheirBuffer()
    {
        byte[] messages = KnownAnswer.Pattern(9 * 200), hashes = new byte[9 * 32];
        BLAKE2b.ComputeHashes(hashes, new(messages, 9));
        Assert.Equal(messages.Chunk(200).SelectMany(message => Oracle.Reference.Blake2b(32, message, [])), hashes);
    }

    [Theory]
    [InlineData("count", 0, 1, 1)]
    [InlineData("count", -1, 1, 1)]
    [InlineData("length", 1, -1, 1)]
    [InlineData("stride", 2, 1, -1)]
    [InlineData("buffer", 2, 50, 51)]
    [InlineData("buffer", 5, 1, 1 << 30)]
    [InlineData("buffer", int.MaxValue, int.MaxValue, int.MaxValue)]
    public void ABatchMustFitItsBuffer(string parameter, int count, int length, int stride) =>
        Assert.Throws<ArgumentOutOfRangeException>(
            parameter, () => _ = new MessageBatch(new byte[100], count, length, stride));

    [Fact]
    public void RefusesWrongSizes()
    {
        byte[] two = new byte[64];
        Expect.WrongSize("buffer", "a multiple of 3", () => _ = new MessageBatch(two, 3));
        Assert.Throws<ArgumentOutOfRangeException>("count", () => _ = new MessageBatch(two, 0));
        Assert.Throws<ArgumentOutOfRangeException>(() => BLAKE2b.ComputeHashes(two, default));
        (int, string)[] cases = [(0, "1 to 64"), (130, "1 to 64"), (63, "a multiple of 2")];
        foreach ((int size, string wanted) in cases)
        {
            Expect.WrongSize("hashes", wanted, () => BLAKE2b.ComputeHashes(new byte[size], new(two, 2)));
            Expect.WrongSize("tags", wanted, () => BLAKE2b.ComputeTags(new byte[size], new(two, 2), two));
            Expect.WrongSize("keys", wanted, () => BLAKE2b.ComputeTags(new byte[64], new(two, 2), new byte[size]));
        }
    }

    [Fact]
    public void TheOutputMayOverlapNothing()
    {
        byte[] two = new byte[64];
        Expect.OverlapRefused("hashes", b => BLAKE2b.ComputeHashes(b.AsSpan(0, 64), new(b, 2)));
        Expect.OverlapRefused("hashes", b => BLAKE2b.ComputeHashes(b.AsSpan(0, 64), new(two, 2, 1, 1, b.AsSpan(63))));
        Expect.OverlapRefused("tags", b => BLAKE2b.ComputeTags(b.AsSpan(0, 64), new(two, 2), b.AsSpan(63, 64)));
    }

    private static void Check(Random random, Shape shape, int size, int keySize, IEnumerable<Oracle> oracles)
    {
        byte[] buffer = random.Bytes(((shape.Count - 1) * shape.Stride) + shape.Length);
        byte[] suffix = random.Bytes(shape.Suffix), keys = random.Bytes(shape.Count * keySize);
        GuardedBuffer input = new(random, buffer.Length, buffer), hashes = new(random, shape.Count * size);
        MessageBatch batch = new(input.Span, shape.Count, shape.Length, shape.Stride, suffix);
        if (keySize == 0)
        {
            BLAKE2b.ComputeHashes(hashes.Span, batch);
        }
        else
        {
            BLAKE2b.ComputeTags(hashes.Span, batch, keys);
        }

        string what = $"{size} bytes from {shape} under keys of {keySize}";
        input.AssertHolds(buffer, $"The input of {what}");
        foreach (Oracle oracle in oracles)
        {
            IEnumerable<byte> expected = Enumerable.Range(0, shape.Count).SelectMany(i => oracle.Blake2b(
                size,
                [.. buffer.AsSpan(i * shape.Stride, shape.Length), .. suffix],
                [.. keys.AsSpan(i * keySize, keySize)]));
            hashes.AssertHolds([.. expected], $"{what}, against {oracle}");
        }
    }

    private sealed record Shape(int Count, int Length, int Stride, int Suffix);
}
