using System.Runtime.InteropServices;

namespace ManagedChaCha.Tests;

public sealed class IncrementalBlake2bTests : KernelTests
{
    private static readonly byte[] Key = KnownAnswer.Pattern(32);

    [Theory, InlineData(0), InlineData(32), InlineData(64)]
    public void AMessageMayBeSplitAtEveryPoint(int keySize)
    {
        byte[] key = KnownAnswer.Pattern(keySize);
        foreach (int length in (int[])[0, 1, 127, 128, 129, 255, 256, 257, 384, 513])
        {
            byte[] message = KnownAnswer.Pattern(length), expected = Oracle.Libsodium.Blake2b(64, message, key);
            for (int split = 0; split <= length; split++)
            {
                Expect.Same(expected, Hash(64, message, key, [0..split, 0..0, split..]), $"{length} bytes at {split}");
            }
        }
    }

    [Fact]
    public void RandomPiecesGiveTheHashOfTheWhole()
    {
        Random random = new(1);
        for (int i = 0; i < 1000; i++)
        {
            byte[] message = random.Bytes(random.Length(bits: 14));
            byte[] key = random.Bytes(random.Next(2) * random.Next(65));
            int size = random.Next(1, 65);
            byte[] actual = Hash(size, message, key, random.Pieces(message.Length));
            Expect.Same(Oracle.Libsodium.Blake2b(size, message, key), actual, $"Case {i}");
        }
    }

    [Theory, InlineData(0), InlineData(5), InlineData(128)]
    public void ACopyOfAStateForksTheComputation(int prefixLength)
    {
        byte[] prefix = KnownAnswer.Pattern(prefixLength), tag = new byte[32];
        BLAKE2bState.Start(out BLAKE2bState shared, 32, Key);
        BLAKE2bState.Update(ref shared, prefix);
        foreach (byte[] rest in (byte[][])[[1, 2, 3], [], new byte[200]])
        {
            BLAKE2bState fork = shared;
            BLAKE2bState.Update(ref fork, rest);
            BLAKE2bState.Finish(tag, ref fork);
            Assert.Equal(Oracle.Reference.Blake2b(32, [.. prefix, .. rest], Key), tag);
            Assert.False(MemoryMarshal.AsBytes(new Span<BLAKE2bState>(ref fork)).ContainsAnyExcept((byte)0));
        }
    }

    [Fact]
    public void VerifyAcceptsOnlyTheRightTag()
    {
        byte[] tag = Oracle.Reference.Blake2b(32, [], Key);
        using IncrementalBLAKE2b right = new(32, Key), wrong = new(32, Key);
        Expect.WrongSize("tag", 32, () => right.Verify(tag.AsSpan(..16)));
        Assert.True(right.Verify(tag));
        Assert.False(wrong.Verify(tag.WithBitFlipped(255)));
    }

    [Fact]
    public void AFinishedOrUnstartedComputationIsRefused()
    {
        using IncrementalBLAKE2b hash = new(32);
        Expect.WrongSize("hash", 32, () => hash.Finish(new byte[31]));
        hash.Finish(new byte[32]);
        Assert.Throws<InvalidOperationException>(() => hash.Update([1]));
        Assert.Throws<InvalidOperationException>(() => hash.Finish(new byte[32]));
        Assert.Throws<InvalidOperationException>(() => hash.Verify(new byte[32]));

        BLAKE2bState state = default;
        Assert.Throws<InvalidOperationException>(() => BLAKE2bState.Update(ref state, [1]));
        Assert.Throws<InvalidOperationException>(() => BLAKE2bState.Finish([], ref state));
    }

    [Theory, InlineData(0), InlineData(65)]
    public void RefusesWrongSizes(int size)
    {
        Expect.WrongSize("hashSize", "1 to 64", () => new IncrementalBLAKE2b(size).Dispose());
        Expect.WrongSize("tagSize", "1 to 64", () => new IncrementalBLAKE2b(size, Key).Dispose());
        Expect.WrongSize("key", "1 to 64", () => new IncrementalBLAKE2b(32, new byte[size]).Dispose());
    }

    [Fact]
    public void AStateAllocatesNothing()
    {
        byte[] message = new byte[1000], tag = new byte[32];
        Expect.NoAllocation(() =>
        {
            BLAKE2bState.Start(out BLAKE2bState state, 32, Key);
            BLAKE2bState.Update(ref state, message);
            BLAKE2bState.Finish(tag, ref state);
        });
    }

    [Fact]
    public void FinishWipesTheKey() =>
        HeldMemory.AssertPinnedAndWiped(() => new IncrementalBLAKE2b(32, Key), mac => mac.Finish(new byte[32]));

    [Fact]
    public void DisposeWipesTheKey() => HeldMemory.AssertPinnedAndWiped(() => new IncrementalBLAKE2b(32, Key), mac =>
    {
        mac.Dispose();
        Assert.Throws<ObjectDisposedException>(() => mac.Update([1]));
        Assert.Throws<ObjectDisposedException>(() => mac.Finish(new byte[32]));
    });

    private static byte[] Hash(int size, byte[] message, byte[] key, IEnumerable<Range> pieces)
    {
        using IncrementalBLAKE2b state = key.Length == 0 ? new(size) : new(size, key);
        foreach (Range piece in pieces)
        {
            state.Update(message.AsSpan(piece));
        }

        byte[] hash = new byte[size];
        state.Finish(hash);
        return hash;
    }
}
