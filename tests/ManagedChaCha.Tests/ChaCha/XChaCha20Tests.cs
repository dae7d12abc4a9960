namespace ManagedChaCha.Tests;

public sealed class XChaCha20Tests() : WideCounterContract(
    nameof(XChaCha20), nonceSize: 24, XChaCha20.Encrypt, XChaCha20.Decrypt)
{
    protected override IncrementalChaCha20 Create(byte[] nonce, byte[] key, ulong counter) =>
        XChaCha20.CreateIncremental(nonce, key, counter);
}
