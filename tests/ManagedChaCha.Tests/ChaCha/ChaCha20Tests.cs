namespace ManagedChaCha.Tests;

public sealed class ChaCha20Tests() : SeekableCipherContract(
    nameof(ChaCha20),
    nonceSize: 12,
    uint.MaxValue,
    (output, input, nonce, key, counter) => ChaCha20.Encrypt(output, input, nonce, key, (uint)counter),
    (output, input, nonce, key, counter) => ChaCha20.Decrypt(output, input, nonce, key, (uint)counter))
{
    [Theory, MemberData(nameof(EveryKernel))]
    public void GivesTheBlocksOfRfc8439(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        KnownAnswer[] answers = KnownAnswer.Load("rfc8439.json");
        Assert.Equal(5, answers.Length);
        foreach (KnownAnswer answer in answers)
        {
            // One block would take the short path, so it is read from the start of a long keystream too.
            foreach (byte[] keystream in (byte[][])[answer.Bytes("input"), new byte[200], new byte[4096]])
            {
                uint counter = (uint)answer.Number("counter");
                ChaCha20.Encrypt(keystream, keystream, answer.Bytes("nonce"), answer.Bytes("key"), counter);
                Assert.Equal(answer.Bytes("output"), keystream[..64]);
            }
        }
    }

    protected override IncrementalChaCha20 Create(byte[] nonce, byte[] key, ulong counter) =>
        ChaCha20.CreateIncremental(nonce, key, (uint)counter);
}
