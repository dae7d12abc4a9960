namespace ManagedChaCha.Tests;

public sealed class OriginalChaCha20Tests() : WideCounterContract(
    nameof(OriginalChaCha20), nonceSize: 8, OriginalChaCha20.Encrypt, OriginalChaCha20.Decrypt)
{
    protected override IncrementalChaCha20 Create(byte[] nonce, byte[] key, ulong counter) =>
        OriginalChaCha20.CreateIncremental(nonce, key, counter);
}
