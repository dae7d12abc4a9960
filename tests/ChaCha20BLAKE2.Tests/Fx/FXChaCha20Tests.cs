using FXChaCha20DotNet;

namespace ChaCha20BLAKE2.Tests;

public sealed class FXChaCha20Tests() : StreamCipherContract(
    nameof(FXChaCha20),
    nonceSize: 24,
    uint.MaxValue,
    (output, input, nonce, key, counter) => FXChaCha20.Encrypt(output, input, nonce, key, (uint)counter),
    (output, input, nonce, key, counter) => FXChaCha20.Decrypt(output, input, nonce, key, (uint)counter))
{
    protected override byte[] Expected(Oracle oracle, byte[] input, byte[] nonce, byte[] key, ulong counter) =>
        oracle.FxChaCha20(input, nonce, key, counter);
}
