namespace ManagedChaCha.Tests;

/// <summary>What the ciphers with an incremental form promise besides.</summary>
public abstract class SeekableCipherContract(
    string name, int nonceSize, ulong lastCounter, StreamCall encrypt, StreamCall decrypt)
    : StreamCipherContract(name, nonceSize, lastCounter, encrypt, decrypt)
{
    private readonly byte[] _nonce = new Random(5).Bytes(nonceSize), _key = new Random(6).Bytes(32);

    [Theory, MemberData(nameof(EveryKernel))]
    public void PiecesGiveTheBytesOfOneCall(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(7);
        for (int i = 0; i < 300; i++)
        {
            byte[] message = random.Bytes(random.Length(bits: 15));
            ulong counter = (ulong)random.Next();
            GuardedBuffer output = new(random, message.Length, message);
            using IncrementalChaCha20 cipher = Create(_nonce, _key, counter);
            foreach (Range piece in random.Pieces(message.Length))
            {
                cipher.Update(output.Span[piece], i % 2 == 0 ? output.Span[piece] : message.AsSpan(piece));
                Assert.Equal((ulong)piece.End.Value, cipher.Position);
            }

            output.AssertHolds(Expected(Oracle.Libsodium, message, _nonce, _key, counter), $"Case {i}");
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void SeeksToAnyByte(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(8);
        using IncrementalChaCha20 cipher = Create(_nonce, _key, counter: 9);

        // Around the start, 2 GiB and 4 GiB, and for a 64-bit counter its carry and the end of the positions.
        ulong[] areas = LastCounter == uint.MaxValue
            ? [0, (1ul << 31) - 200, (1ul << 32) - 200]
            : [0, (1ul << 32) - 200, (1ul << 38) - 800, (1ul << 63) - 200, ulong.MaxValue - 4500];
        for (int i = 0; i < 2000; i++)
        {
            ulong position = areas[i / 4 % areas.Length] + (ulong)random.Next(400);
            int skipped = (int)(position % 64);
            byte[] actual = new byte[random.Length(bits: 12)];
            cipher.Seek(position);
            cipher.Update(actual, actual);
            byte[] expected =
                Expected(Oracle.Libsodium, new byte[skipped + actual.Length], _nonce, _key, 9 + (position / 64));
            Expect.Same(expected.AsSpan(skipped), actual, $"{actual.Length} bytes at {position}");
            Assert.Equal(position + (ulong)actual.Length, cipher.Position);
        }
    }

    [Fact]
    public void TheIncrementalFormEndsWithTheLastBlock()
    {
        using IncrementalChaCha20 cipher = Create(_nonce, _key, LastCounter - 1);
        byte[] buffer = new byte[129];
        cipher.Update(buffer.AsSpan(..5), buffer.AsSpan(..5));
        Assert.Throws<ArgumentOutOfRangeException>("input", () => cipher.Update(buffer.AsSpan(5), buffer.AsSpan(5)));
        Assert.Equal(new byte[124], buffer[5..]);
        Assert.Throws<ArgumentOutOfRangeException>("position", () => cipher.Seek(129));
        Assert.Equal(5ul, cipher.Position);

        cipher.Update(buffer.AsSpan(5..128), buffer.AsSpan(5..128));
        Assert.Equal(Expected(Oracle.Reference, new byte[128], _nonce, _key, LastCounter - 1), buffer[..128]);
        cipher.Seek(128);
        cipher.Update([], []);
        Assert.Throws<ArgumentOutOfRangeException>("input", () => cipher.Update(new byte[1], new byte[1]));
    }

    [Fact]
    public void TheIncrementalFormChecksItsArguments()
    {
        Expect.ExactSize("nonce", NonceSize, nonce => Create(nonce, _key, 0).Dispose());
        Expect.ExactSize("key", 32, key => Create(_nonce, key, 0).Dispose());
        using IncrementalChaCha20 cipher = Create(_nonce, _key, 0);
        Expect.ExactSize("output", 10, output => cipher.Update(output, new byte[10]));
        Expect.OverlapRefused("output", b => cipher.Update(b.AsSpan(1, 10), b.AsSpan(0, 10)));
        Assert.Equal(10ul, cipher.Position);
    }

    [Fact]
    public void UpdatesAndSeeksAllocateNothing()
    {
        using IncrementalChaCha20 cipher = Create(_nonce, _key, 0);
        byte[] buffer = new byte[3000];
        Expect.NoAllocation(() =>
        {
            cipher.Seek(7);
            cipher.Update(buffer, buffer);
        });
    }

    [Fact]
    public void DisposeWipesTheKeyAndTheKeystream() => HeldMemory.AssertPinnedAndWiped(
        () =>
        {
            IncrementalChaCha20 cipher = Create(_nonce, _key, 0);
            cipher.Update(new byte[5], new byte[5]);
            return cipher;
        },
        cipher =>
        {
            cipher.Dispose();
            Assert.Throws<ObjectDisposedException>(() => cipher.Update(new byte[1], new byte[1]));
            Assert.Throws<ObjectDisposedException>(() => cipher.Seek(0));
        });

    protected abstract IncrementalChaCha20 Create(byte[] nonce, byte[] key, ulong counter);

    protected override byte[] Expected(Oracle oracle, byte[] input, byte[] nonce, byte[] key, ulong counter) =>
        oracle.ChaCha20(input, nonce, key, counter);
}
