namespace ManagedChaCha.Tests;

public sealed class Blake2bTests : KernelTests
{
    [Fact]
    public void GivesTheHashOfRfc7693AppendixA()
    {
        byte[] expected = Convert.FromHexString(
            "BA80A53F981C4D0D6A2797B69F12F6E94C212F14685AC4B74B12BB6FDBFFA2D1"
            + "7D87C5392AAB792DC252D5DE4533CC9518D38AA8DBF1925AB92386EDD4009923");
        byte[] hash = new byte[64];
        BLAKE2b.ComputeHash(hash, "abc"u8);
        Assert.Equal(expected, hash);
        Assert.Equal(expected, Oracle.Reference.Blake2b(64, [.. "abc"u8], []));
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void AgreesWithBothOraclesAtEveryLength(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(1);
        foreach (int length in random.Lengths())
        {
            Check(random, size: 64, length, keySize: 0, Oracle.Both);
            Check(random, size: 32, length, keySize: 32, Oracle.Both);
        }
    }

    [Fact]
    public void AgreesWithBothOraclesAtEveryHashSizeAndKeySize()
    {
        Random random = new(2);
        for (int size = 1; size <= 64; size++)
        {
            for (int keySize = 0; keySize <= 64; keySize++)
            {
                Check(random, size, length: 0, keySize, Oracle.Both);
                Check(random, size, random.Next(1, 300), keySize, Oracle.Both);
            }
        }
    }

    [Fact]
    public void AgreesWithLibsodiumOnRandomCases()
    {
        Random random = new(3);
        for (int i = 0; i < Inputs.DifferentialCases; i++)
        {
            Check(random, random.Next(1, 65), random.Length(bits: 13), random.Next(65), [Oracle.Libsodium]);
        }
    }

    [Fact]
    public void ReadsNothingPastItsArguments()
    {
        using PageEnd messagePage = new(400), keyPage = new(64), tagPage = new(64);
        for (int length = 0; length <= 400; length++)
        {
            byte[] message = KnownAnswer.Pattern(length), key = KnownAnswer.Pattern(1 + (length % 64));
            Span<byte> tag = tagPage.Place(key);
            BLAKE2b.ComputeTag(tag, messagePage.Place(message), keyPage.Place(key));
            Expect.Same(Oracle.Libsodium.Blake2b(tag.Length, message, key), tag, $"{length} bytes");
        }
    }

    [Fact]
    public void TheOutputMayReplaceTheMessageOrTheKey()
    {
        byte[] message = KnownAnswer.Pattern(300), key = KnownAnswer.Pattern(32);
        byte[] hashed = [.. message], tagged = [.. message], ratcheted = [.. key];
        BLAKE2b.ComputeHash(hashed.AsSpan(..32), hashed);
        BLAKE2b.ComputeTag(tagged.AsSpan(..32), tagged, key);
        BLAKE2b.ComputeTag(ratcheted, message, ratcheted);
        Assert.Equal(Oracle.Reference.Blake2b(32, message, []), hashed[..32]);
        Assert.Equal(Oracle.Reference.Blake2b(32, message, key), tagged[..32]);
        Assert.Equal(tagged[..32], ratcheted);
    }

    [Theory, InlineData(16), InlineData(32), InlineData(64)]
    public void VerifyTagAcceptsOnlyTheRightTag(int size)
    {
        byte[] message = KnownAnswer.Pattern(100), key = KnownAnswer.Pattern(32);
        byte[] tag = Oracle.Reference.Blake2b(size, message, key);
        Assert.True(BLAKE2b.VerifyTag(tag, message, key));
        Assert.All(Enumerable.Range(0, 8 * size), bit =>
            Assert.False(BLAKE2b.VerifyTag(tag.WithBitFlipped(bit), message, key)));
        Assert.False(BLAKE2b.VerifyTag(tag, message.WithBitFlipped(0), key));
        Assert.False(BLAKE2b.VerifyTag(tag, message, key.WithBitFlipped(0)));
    }

    [Fact]
    public void VerifyTagRefusesTheStartOfALongerTag() =>
        Assert.False(BLAKE2b.VerifyTag(Oracle.Reference.Blake2b(64, [], [1]).AsSpan(..32), [], [1]));

    [Theory, InlineData(0), InlineData(65)]
    public void RefusesWrongSizes(int size)
    {
        byte[] wrong = new byte[size], right = new byte[32];
        Expect.WrongSize("hash", "1 to 64", () => BLAKE2b.ComputeHash(wrong, []));
        Expect.WrongSize("tag", "1 to 64", () => BLAKE2b.ComputeTag(wrong, [], right));
        Expect.WrongSize("key", "1 to 64", () => BLAKE2b.ComputeTag(right, [], wrong));
        Expect.WrongSize("key", "1 to 64", () => BLAKE2b.VerifyTag(right, [], wrong));
        Expect.WrongSize("tag", "16 to 64", () => BLAKE2b.VerifyTag(new byte[Math.Max(size, 15)], [], right));
    }

    [Fact]
    public void RefusesOverlapsOtherThanInPlace()
    {
        Expect.OverlapRefused("hash", b => BLAKE2b.ComputeHash(b.AsSpan(1, 32), b));
        Expect.OverlapRefused("tag", b => BLAKE2b.ComputeTag(b.AsSpan(1, 32), b, [1]));
        Expect.OverlapRefused("tag", b => BLAKE2b.ComputeTag(b.AsSpan(1, 32), [], b.AsSpan(0, 32)));
    }

    [Fact]
    public void AllocatesNothing()
    {
        byte[] message = new byte[1000], key = new byte[32], tag = new byte[32];
        Expect.NoAllocation(() =>
        {
            BLAKE2b.ComputeHash(tag, message);
            BLAKE2b.ComputeTag(tag, message, key);
            BLAKE2b.VerifyTag(tag, message, key);
        });
    }

    private static void Check(Random random, int size, int length, int keySize, IEnumerable<Oracle> oracles)
    {
        byte[] message = random.SkewedBytes(length), key = random.Bytes(keySize);
        GuardedBuffer input = new(random, length, message), hash = new(random, size);
        if (keySize == 0)
        {
            BLAKE2b.ComputeHash(hash.Span, input.Span);
        }
        else
        {
            BLAKE2b.ComputeTag(hash.Span, input.Span, key);
        }

        string what = $"{size} bytes from {length} under a key of {keySize}";
        input.AssertHolds(message, $"The input of {what}");
        foreach (Oracle oracle in oracles)
        {
            hash.AssertHolds(oracle.Blake2b(size, message, key), $"{what}, against {oracle}");
        }
    }
}
