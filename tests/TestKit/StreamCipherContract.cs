using ManagedChaCha;

namespace TestKit;

public delegate void StreamCall(
    Span<byte> output, ReadOnlySpan<byte> input, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key, ulong counter);

/// <summary>What every stream cipher promises. A subclass names one cipher.</summary>
public abstract class StreamCipherContract(
    string name, int nonceSize, ulong lastCounter, StreamCall encrypt, StreamCall decrypt) : KernelTests
{
    protected int NonceSize => nonceSize;

    protected ulong LastCounter => lastCounter;

    [Theory, MemberData(nameof(EveryKernel))]
    public void GivesTheKnownAnswers(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        KnownAnswer[] answers = [.. KnownAnswer.Load("stream-ciphers.json").Where(a => a.Text("algorithm") == name)];
        Assert.NotEmpty(answers);
        foreach (KnownAnswer answer in answers)
        {
            byte[] input = answer.Bytes("input"), nonce = answer.Bytes("nonce"), key = answer.Bytes("key");
            byte[] output = new byte[input.Length];
            encrypt(output, input, nonce, key, answer.Number("counter"));
            Assert.True(answer.Matches("output", output), answer.Json.ToString());
            Assert.Equal(output, Expected(Oracle.Reference, input, nonce, key, answer.Number("counter")));
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void AgreesWithBothOraclesAtEveryLength(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(1);
        foreach (int length in random.Lengths())
        {
            Check(random, length, counter: (ulong)random.Next(3), Oracle.Both);
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void AgreesWithLibsodiumOnRandomCases(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(2);
        for (int i = 0; i < Inputs.DifferentialCases; i++)
        {
            ulong counter = Math.Min(BitConverter.ToUInt64(random.SkewedBytes(8)) & lastCounter, lastCounter - 255);
            Check(random, random.Length(bits: 14), counter, [Oracle.Libsodium]);
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void TheLastBlockIsUsableAndOneByteMoreIsRefused(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(3);
        for (int blocks = 1; blocks <= 70; blocks++)
        {
            ulong counter = lastCounter - (ulong)blocks + 1;
            Check(random, 64 * blocks, counter, Oracle.Both);
            Check(random, (64 * blocks) - 63, counter, Oracle.Both);
            foreach (StreamCall call in (StreamCall[])[encrypt, decrypt])
            {
                byte[] input = new byte[(64 * blocks) + 1], output = Inputs.Filled(input.Length, 7);
                Assert.Throws<ArgumentOutOfRangeException>(
                    "counter", () => call(output, input, new byte[nonceSize], new byte[32], counter));
                Assert.Equal(Inputs.Filled(input.Length, 7), output);
            }
        }

        Check(random, 0, lastCounter, Oracle.Both);
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void ReadsNothingPastItsArguments(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        using PageEnd input = new(Inputs.EveryLengthUpTo), output = new(Inputs.EveryLengthUpTo);
        using PageEnd noncePage = new(nonceSize), keyPage = new(32);
        Random random = new(4);
        byte[] nonce = random.Bytes(nonceSize), key = random.Bytes(32), message = random.Bytes(Inputs.EveryLengthUpTo);
        byte[] expected = Expected(Oracle.Libsodium, message, nonce, key, 0);
        for (int length = 0; length <= message.Length; length++)
        {
            Span<byte> actual = output.Place(new byte[length]);
            encrypt(actual, input.Place(message.AsSpan(..length)), noncePage.Place(nonce), keyPage.Place(key), 0);
            Expect.Same(expected.AsSpan(..length), actual, $"{length} bytes");
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void AllocatesNothing(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        byte[] buffer = new byte[5000], nonce = new byte[nonceSize], key = new byte[32];
        Expect.NoAllocation(() =>
        {
            for (int length = 0; length < buffer.Length; length += 49)
            {
                encrypt(buffer.AsSpan(..length), buffer.AsSpan(..length), nonce, key, 0);
                decrypt(buffer.AsSpan(..length), buffer.AsSpan(..length), nonce, key, 0);
            }
        });
    }

    [Theory, InlineData("ciphertext"), InlineData("plaintext")]
    public void RefusesWrongSizes(string output)
    {
        StreamCall call = output == "ciphertext" ? encrypt : decrypt;
        byte[] input = new byte[10], nonce = new byte[nonceSize], key = new byte[32];
        Expect.ExactSize(output, 10, bytes => call(bytes, input, nonce, key, 0));
        Expect.ExactSize("nonce", nonceSize, bytes => call(input, input, bytes, key, 0));
        Expect.ExactSize("key", 32, bytes => call(input, input, nonce, bytes, 0));

        // The nonce of a sibling cipher must not select that cipher.
        foreach (int other in ((int[])[8, 12, 16, 24, 28]).Except([nonceSize]))
        {
            Expect.WrongSize("nonce", nonceSize, () => call([], [], new byte[other], key, 0));
        }
    }

    [Theory, InlineData("ciphertext"), InlineData("plaintext")]
    public void RefusesOverlapsOtherThanInPlace(string output)
    {
        StreamCall call = output == "ciphertext" ? encrypt : decrypt;
        byte[] input = new byte[100], nonce = new byte[nonceSize], key = new byte[32];
        foreach (int start in (int[])[101, 199, 201, 299])
        {
            Expect.OverlapRefused(output, b => call(b.AsSpan(200, 100), b.AsSpan(start, 100), nonce, key, 0));
        }

        Expect.OverlapRefused(output, b => call(b.AsSpan(0, 100), input, b.AsSpan(99, nonceSize), key, 0));
        Expect.OverlapRefused(output, b => call(b.AsSpan(0, 100), input, nonce, b.AsSpan(99, 32), 0));

        byte[] adjacent = new byte[200];
        call(adjacent.AsSpan(100), adjacent.AsSpan(0, 100), nonce, key, 0);
        Assert.Equal(Expected(Oracle.Reference, input, nonce, key, 0), adjacent[100..]);
    }

    protected abstract byte[] Expected(Oracle oracle, byte[] input, byte[] nonce, byte[] key, ulong counter);

    /// <summary>Encrypts between two unaligned buffers, then decrypts in place.</summary>
    protected void Check(Random random, int length, ulong counter, IEnumerable<Oracle> oracles)
    {
        byte[] message = random.Bytes(length), nonce = random.SkewedBytes(nonceSize), key = random.SkewedBytes(32);
        GuardedBuffer input = new(random, length, message), output = new(random, length);
        string what = $"{length} bytes from block {counter}";
        encrypt(output.Span, input.Span, nonce, key, counter);
        input.AssertHolds(message, $"The input of {what}");
        foreach (Oracle oracle in oracles)
        {
            output.AssertHolds(Expected(oracle, message, nonce, key, counter), $"{what}, against {oracle}");
        }

        decrypt(output.Span, output.Span, nonce, key, counter);
        output.AssertHolds(message, $"{what}, in place");
    }
}
