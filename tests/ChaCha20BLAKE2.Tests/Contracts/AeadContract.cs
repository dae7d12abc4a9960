using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaCha20BLAKE2.Tests;

/// <summary>What every AEAD promises, on every back end. A subclass names one of them.</summary>
public abstract class AeadContract(int nonceSize, int tagSize) : KernelTests
{
    protected byte[] Key { get; } = new Random(100).Bytes(32);

    protected byte[] Nonce { get; } = new Random(101).Bytes(nonceSize);

    [Theory, MemberData(nameof(EveryKernel))]
    public void AgreesWithBothOraclesAtEveryLength(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(1);
        foreach (int length in random.Lengths())
        {
            Check(random, length, adLength: length % 19, Oracle.Both);
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void AgreesWithLibsodiumAtAnyLengthOfAssociatedData(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(2);
        foreach (int adLength in Enumerable.Range(0, 300).Concat([1023, 1024, 65_535, 65_536]))
        {
            Array.ForEach([0, 1, 1000], length => Check(random, length, adLength, [Oracle.Libsodium]));
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void AgreesWithLibsodiumOnRandomCases(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(3);
        for (int i = 0; i < Inputs.DifferentialCases; i++)
        {
            Check(random, random.Length(bits: 14), random.Length(bits: 10), [Oracle.Libsodium]);
        }
    }

    [Theory, InlineData(0), InlineData(1), InlineData(70), InlineData(1100), InlineData(20_000)]
    public void AFlippedBitAnywhereFailsAndLeavesZeros(int length)
    {
        byte[] ad = KnownAnswer.Pattern(17);
        byte[] box = Expected(Oracle.Reference, KnownAnswer.Pattern(length), Nonce, Key, ad);

        // Every bit of a short ciphertext and of the tag, and a spread of those in a long ciphertext.
        foreach (int bit in Bits(box).Where(bit => bit >= (8 * length) - 8 || bit % (1 + (length / 100 * 9)) == 0))
        {
            AssertRejected(box.WithBitFlipped(bit), Nonce, Key, ad);
        }

        Assert.All(Bits(Nonce), bit => AssertRejected(box, Nonce.WithBitFlipped(bit), Key, ad));
        Assert.All(Bits(Key), bit => AssertRejected(box, Nonce, Key.WithBitFlipped(bit), ad));
        Assert.All(Bits(ad), bit => AssertRejected(box, Nonce, Key, ad.WithBitFlipped(bit)));
    }

    [Fact]
    public void BytesMayNotBeAddedRemovedOrMovedBetweenTheParts()
    {
        byte[] ad = new byte[15], box = Expected(Oracle.Reference, new byte[33], Nonce, Key, ad);
        Assert.All(Enumerable.Range(tagSize, 33), length => AssertRejected(box[..length], Nonce, Key, ad));
        AssertRejected([.. box, 0], Nonce, Key, ad);
        AssertRejected(box, Nonce, Key, [.. ad, 0]);
        AssertRejected(box, Nonce, Key, []);
        AssertRejected(box[1..], Nonce, Key, [.. ad, box[0]]);
        AssertRejected([ad[^1], .. box], Nonce, Key, ad[..^1]);
    }

    [Fact]
    public void InputTooShortForItsTagFailsLikeAForgery()
    {
        using AeadCalls aead = Create(Key);
        byte[] box = Expected(Oracle.Reference, [], Nonce, Key, []);
        for (int length = 0; length < tagSize; length++)
        {
            byte[] tried = [7, 7], thrown = [7, 7];
            Assert.False(aead.TryDecrypt([], box.AsSpan(..length), Nonce, []));
            Assert.False(aead.TryDecrypt(tried, box.AsSpan(..length), Nonce, []));
            Assert.ThrowsAny<CryptographicException>(() => aead.Decrypt(thrown, box.AsSpan(..length), Nonce, []));
            Assert.Equal(new byte[4], (byte[])[.. tried, .. thrown]);
        }
    }

    [Fact]
    public void RefusesWrongSizes()
    {
        using AeadCalls aead = Create(Key);
        byte[] message = new byte[10], zeros = new byte[nonceSize];
        byte[] box = Expected(Oracle.Reference, message, zeros, Key, []);
        Expect.ExactSize("ciphertext", box.Length, output => aead.Encrypt(output, message, zeros, []));
        Expect.ExactSize("plaintext", 10, output => aead.Decrypt(output, box, zeros, []));
        Expect.ExactSize("plaintext", 10, output => aead.TryDecrypt(output, box, zeros, []));
        Expect.ExactSize("key", 32, key => UseOnce(key, other => other.Encrypt(new byte[tagSize], [], zeros, [])));
        Expect.ExactSize("key", 32, key => UseOnce(key, other => other.TryDecrypt(new byte[10], box, zeros, [])));

        // SIV takes no nonce. For the others, the nonce of a sibling must not select that sibling.
        int[] wrongSizes = nonceSize == 0 ? [] : [0, nonceSize - 1, nonceSize + 1, 8, 12, 24, 28];
        foreach (byte[] nonce in wrongSizes.Except([nonceSize]).Select(size => new byte[size]))
        {
            Expect.WrongSize("nonce", nonceSize, () => aead.Encrypt(new byte[box.Length], message, nonce, []));
            Expect.WrongSize("nonce", nonceSize, () => aead.Decrypt(message, box, nonce, []));
            Expect.WrongSize("nonce", nonceSize, () => aead.TryDecrypt(message, box, nonce, []));
        }
    }

    [Fact]
    public void RefusesOverlapsOtherThanInPlace()
    {
        using AeadCalls aead = Create(Key);
        (string Name, AeadCall Call, int Output, int Input)[] directions =
        [
            ("ciphertext", aead.Encrypt, 100 + tagSize, 100),
            ("plaintext", aead.Decrypt, 100, 100 + tagSize),
            ("plaintext", (output, input, nonce, ad) => aead.TryDecrypt(output, input, nonce, ad), 100, 100 + tagSize),
        ];
        foreach ((string name, AeadCall call, int output, int input) in directions)
        {
            int last = 300 + output - 1;
            foreach (int start in (int[])[300 - input + 1, 299, 301, last])
            {
                Expect.OverlapRefused(name, b => call(b.AsSpan(300, output), b.AsSpan(start, input), Nonce, []));
            }

            byte[] apart = new byte[input];
            Expect.OverlapRefused(name, b => call(b.AsSpan(300, output), apart, Nonce, b.AsSpan(last, 5)));
            Expect.OverlapRefused(name, b => call(b.AsSpan(300, output), apart, Nonce, b.AsSpan(300, 5)));
            if (nonceSize > 0)
            {
                Expect.OverlapRefused(name, b => call(b.AsSpan(300, output), apart, b.AsSpan(last, nonceSize), []));
            }
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void ReadsNothingPastItsArguments(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        using PageEnd plainPage = new(3000), boxPage = new(3000), noncePage = new(32), adPage = new(300);
        using AeadCalls aead = Create(Key);
        Random random = new(4);
        for (int length = 0; length <= Inputs.EveryLengthUpTo; length++)
        {
            byte[] message = random.Bytes(length), ad = random.Bytes(length % 300);
            Span<byte> box = boxPage.Place(new byte[length + tagSize]), opened = plainPage.Place(message);
            aead.Encrypt(box, opened, noncePage.Place(Nonce), adPage.Place(ad));
            opened.Clear();
            aead.Decrypt(opened, box, noncePage.Place(Nonce), adPage.Place(ad));
            Expect.Same(message, opened, $"{length} bytes");
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void LeavesNothingOfTheKeyOnTheStack(Kernel kernel)
    {
        StackResidue.SkipUnlessPromised();
        using KernelLimit limit = Use(kernel);
        foreach (int length in StackResidue.Lengths)
        {
            byte[] key = new byte[32], message = KnownAnswer.Pattern(length), ad = KnownAnswer.Pattern(length % 311);
            byte[] box = new byte[length + tagSize], opened = new byte[length], forged = new byte[box.Length];
            AeadCalls aead = Create(key);
            StackResidue.AssertClean(Choose, () => Create(key).Dispose(), "Taking the key");
            StackResidue.AssertClean(Choose, () => aead.Encrypt(box, message, Nonce, ad), $"Encrypting {length}");
            StackResidue.AssertClean(Choose, () => aead.Decrypt(opened, box, Nonce, ad), $"Decrypting {length}");
            StackResidue.AssertClean(Choose, () => aead.TryDecrypt(opened, forged, Nonce, ad), $"Refusing {length}");
            aead.Dispose();

            void Choose(int secret)
            {
                new Random(secret).NextBytes(key);
                aead.Dispose();
                aead = Create(key);
                aead.Encrypt(box, message, Nonce, ad);
            }
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void AllocatesNothingEvenToRejectAMessage(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        using AeadCalls aead = Create(Key);
        foreach (int length in (int[])[0, 64, 500, 1500, 100_000])
        {
            byte[] message = new byte[length], box = new byte[length + tagSize], ad = new byte[17];
            Expect.NoAllocation(() =>
            {
                aead.Encrypt(box, message, Nonce, ad);
                aead.Decrypt(message, box, Nonce, ad);
                aead.TryDecrypt(message, box, Nonce, []);
            });
        }
    }

    [Fact]
    public void ManyThreadsMayShareOneKey()
    {
        using AeadCalls aead = Create(Key);
        Parallel.For(0, 8, new() { MaxDegreeOfParallelism = 8, TaskScheduler = TaskScheduler.Default }, seed =>
        {
            Random random = new(seed);
            for (int i = 0; i < 500; i++)
            {
                byte[] message = random.Bytes(random.Length(bits: 12)), nonce = random.Bytes(nonceSize);
                byte[] box = new byte[message.Length + tagSize];
                aead.Encrypt(box, message, nonce, []);
                Expect.Same(Expected(Oracle.Libsodium, message, nonce, Key, []), box, $"Thread {seed}");
                aead.Decrypt(box.AsSpan(..^tagSize), box, nonce, []);
                Expect.Same(message, box.AsSpan(..^tagSize), $"Thread {seed}");
            }
        });
    }

    protected abstract AeadCalls Create(byte[] key);

    protected abstract byte[] Expected(Oracle oracle, byte[] message, byte[] nonce, byte[] key, byte[] ad);

    protected static KnownAnswer[] Answers(string file, string algorithm)
    {
        KnownAnswer[] answers = [.. KnownAnswer.Load(file).Where(answer => answer.Text("algorithm") == algorithm)];
        Assert.NotEmpty(answers);
        return answers;
    }

    /// <summary>Checks both directions against a known answer, and returns the ciphertext.</summary>
    protected static byte[] AssertGives(KnownAnswer answer, AeadCalls aead, int tagSize)
    {
        byte[] message = answer.Bytes("input"), nonce = answer.Has("nonce") ? answer.Bytes("nonce") : [];
        byte[] box = new byte[message.Length + tagSize], opened = new byte[message.Length];
        aead.Encrypt(box, message, nonce, answer.Bytes("ad"));
        Assert.True(answer.Matches("output", box), answer.Json.ToString());
        aead.Decrypt(opened, box, nonce, answer.Bytes("ad"));
        Assert.Equal(message, opened);
        return box;
    }

    private static IEnumerable<int> Bits(byte[] bytes) => Enumerable.Range(0, 8 * bytes.Length);

    private void UseOnce(byte[] key, Action<AeadCalls> action)
    {
        using AeadCalls aead = Create(key);
        action(aead);
    }

    /// <summary>Both directions, between unaligned buffers and in place.</summary>
    private void Check(Random random, int length, int adLength, IEnumerable<Oracle> oracles)
    {
        byte[] message = random.SkewedBytes(length), ad = random.SkewedBytes(adLength);
        byte[] nonce = random.SkewedBytes(nonceSize), key = random.SkewedBytes(32);
        GuardedBuffer input = new(random, length, message), opened = new(random, length);
        GuardedBuffer box = new(random, length + tagSize), inPlace = new(random, length + tagSize, message);
        string what = $"{length} bytes with {adLength} of associated data";
        using AeadCalls aead = Create(key);

        aead.Encrypt(box.Span, input.Span, nonce, ad);
        aead.Encrypt(inPlace.Span, inPlace.Span[..length], nonce, ad);
        aead.Decrypt(opened.Span, box.Span, nonce, ad);
        input.AssertHolds(message, $"The input of {what}");
        opened.AssertHolds(message, $"{what}, decrypted");
        inPlace.AssertHolds(box.Span, $"{what}, encrypted in place");
        foreach (Oracle oracle in oracles)
        {
            box.AssertHolds(Expected(oracle, message, nonce, key, ad), $"{what}, against {oracle}");
        }

        Assert.True(aead.TryDecrypt(inPlace.Span[..length], inPlace.Span, nonce, ad), what);
        inPlace.AssertHolds([.. message, .. box.Span[length..]], $"{what}, decrypted in place");
    }

    private void AssertRejected(byte[] box, byte[] nonce, byte[] key, byte[] ad)
    {
        using AeadCalls aead = Create(key);
        byte[] zeros = new byte[box.Length - tagSize], inPlace = [.. box];
        GuardedBuffer output = new(new Random(box.Length), zeros.Length);
        Assert.False(aead.TryDecrypt(output.Span, box, nonce, ad));
        output.AssertHolds(zeros, "The output of a failed TryDecrypt");
        Assert.ThrowsAny<CryptographicException>(() => aead.Decrypt(inPlace.AsSpan(..^tagSize), inPlace, nonce, ad));
        Expect.Same(zeros, inPlace.AsSpan(..^tagSize), "The output of a failed Decrypt in place");
    }
}
