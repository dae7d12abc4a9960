namespace ManagedChaCha.Tests;

public sealed class HChaCha20Tests : KernelTests
{
    [Theory, MemberData(nameof(EveryKernel))]
    public void AgreesWithBothOraclesApartAndInPlace(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(1);
        for (int i = 0; i < Inputs.DifferentialCases; i++)
        {
            byte[] nonce = random.SkewedBytes(16), key = random.SkewedBytes(32);
            GuardedBuffer apart = new(random, 32), inPlace = new(random, 32, key);
            HChaCha20.DeriveKey(apart.Span, nonce, key);
            HChaCha20.DeriveKey(inPlace.Span, nonce, inPlace.Span);
            foreach (Oracle oracle in Oracle.Both)
            {
                apart.AssertHolds(oracle.HChaCha20(nonce, key), $"Case {i} against {oracle}");
            }

            inPlace.AssertHolds(apart.Span, $"Case {i} in place");
        }
    }

    [Fact]
    public void ChecksItsArguments()
    {
        byte[] subkey = new byte[32], nonce = new byte[16], key = new byte[32];
        Expect.ExactSize("subkey", 32, bytes => HChaCha20.DeriveKey(bytes, nonce, key));
        Expect.ExactSize("nonce", 16, bytes => HChaCha20.DeriveKey(subkey, bytes, key));
        Expect.ExactSize("key", 32, bytes => HChaCha20.DeriveKey(subkey, nonce, bytes));
        Expect.OverlapRefused("subkey", b => HChaCha20.DeriveKey(b.AsSpan(0, 32), b.AsSpan(31, 16), key));
        Expect.OverlapRefused("subkey", b => HChaCha20.DeriveKey(b.AsSpan(1, 32), nonce, b.AsSpan(0, 32)));
    }

    [Fact]
    public void AllocatesNothing()
    {
        byte[] nonce = new byte[16], key = new byte[32];
        Expect.NoAllocation(() => HChaCha20.DeriveKey(key, nonce, key));
    }
}
