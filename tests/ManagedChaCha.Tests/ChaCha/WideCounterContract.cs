namespace ManagedChaCha.Tests;

/// <summary>What the ciphers with a 64-bit counter promise besides.</summary>
public abstract class WideCounterContract(string name, int nonceSize, StreamCall encrypt, StreamCall decrypt)
    : SeekableCipherContract(name, nonceSize, ulong.MaxValue, encrypt, decrypt)
{
    [Theory, MemberData(nameof(EveryKernel))]
    public void TheCounterCarriesIntoWord13InAnyLane(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(9);
        for (int before = 0; before <= 70; before++)
        {
            foreach (int after in (int[])[0, 1, 64, 65, 300, 1024, 4200])
            {
                ulong carry = (ulong)random.NextInt64(1, 1L << 32) << 32;
                Check(random, (64 * before) + after, (after % 2 == 0 ? 1ul << 32 : carry) - (ulong)before, Oracle.Both);
            }
        }
    }
}
