namespace ManagedChaCha.Tests;

public sealed class IncrementalPoly1305Tests : KernelTests
{
    private static readonly byte[] Key = Inputs.Filled(32, 0xFF);

    [Theory, MemberData(nameof(EveryKernel))]
    public void AMessageMayBeSplitAtEveryPoint(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        foreach (int length in (int[])[0, 15, 16, 17, 32, 1024, 1501])
        {
            byte[] message = Inputs.Filled(length, 0xFF), expected = ReferencePoly1305.Tag(message, Key);
            for (int split = 0; split <= length; split++)
            {
                Expect.Same(expected, Tag(message, Key, [0..split, 0..0, split..]), $"{length} bytes at {split}");
            }
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void RandomPiecesGiveTheTagOfTheWhole(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(1);
        for (int i = 0; i < 2000; i++)
        {
            byte[] message = random.SkewedBytes(random.Length(bits: 15)), key = random.SkewedBytes(32);
            byte[] actual = Tag(message, key, random.Pieces(message.Length));
            Expect.Same(Oracle.Libsodium.Poly1305(message, key), actual, $"Case {i}");
        }
    }

    [Fact]
    public void VerifyAcceptsOnlyTheRightTagAndGivesOneTry()
    {
        byte[] tag = ReferencePoly1305.Tag([], Key);
        using IncrementalPoly1305 right = new(Key), wrong = new(Key);
        Assert.True(right.Verify(tag));
        Assert.False(wrong.Verify(tag.WithBitFlipped(127)));
        Assert.Throws<ObjectDisposedException>(() => wrong.Verify(tag));
    }

    [Fact]
    public void RefusesWrongSizes()
    {
        Expect.ExactSize("key", 32, key => new IncrementalPoly1305(key).Dispose());
        Expect.ExactSize("tag", 16, tag => new IncrementalPoly1305(Key).Finish(tag));
        Expect.ExactSize("tag", 16, tag => new IncrementalPoly1305(Key).Verify(tag));
    }

    [Fact]
    public void UpdatesAllocateNothing()
    {
        using IncrementalPoly1305 mac = new(Key);
        byte[] message = new byte[3001];
        Expect.NoAllocation(() => mac.Update(message));
    }

    [Theory, InlineData(true), InlineData(false)]
    public void FinishAndDisposeWipeTheKey(bool finish) =>
        HeldMemory.AssertPinnedAndWiped(() => new IncrementalPoly1305(Key), mac =>
        {
            mac.Update(KnownAnswer.Pattern(21));
            Action end = finish ? () => mac.Finish(new byte[16]) : mac.Dispose;
            end();
            Assert.Throws<ObjectDisposedException>(() => mac.Update([1]));
            Assert.Throws<ObjectDisposedException>(() => mac.Finish(new byte[16]));
        });

    private static byte[] Tag(byte[] message, byte[] key, IEnumerable<Range> pieces)
    {
        using IncrementalPoly1305 mac = new(key);
        foreach (Range piece in pieces)
        {
            mac.Update(message.AsSpan(piece));
        }

        byte[] tag = new byte[16];
        mac.Finish(tag);
        return tag;
    }
}
