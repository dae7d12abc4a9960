using System.Runtime.InteropServices;
using ManagedChaCha;

namespace ChaCha20BLAKE2;

internal sealed class ManagedPrimitives : Primitives
{
    protected override int StackDepth => 1024;

    public override Secret AllocateSecret(int length, string ownerName) => new PinnedSecret(length, ownerName);

    public override void Xor(
        Span<byte> output, ReadOnlySpan<byte> input, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key, ulong counter)
    {
        if (nonce.Length == OriginalChaCha20.NonceSize)
        {
            OriginalChaCha20.Encrypt(output, input, nonce, key, counter);
        }
        else
        {
            XChaCha20.Encrypt(output, input, nonce, key, counter);
        }
    }

    public override void StartMac(Span<byte> state, int tagSize, ReadOnlySpan<byte> key) =>
        BLAKE2bState.Start(out MemoryMarshal.AsRef<BLAKE2bState>(state), tagSize, key);

    public override void UpdateMac(Span<byte> state, ReadOnlySpan<byte> message) =>
        BLAKE2bState.Update(ref MemoryMarshal.AsRef<BLAKE2bState>(state), message);

    public override void XorAndUpdateMac(
        Span<byte> output,
        ReadOnlySpan<byte> input,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        Span<byte> state) =>
        BLAKE2bState.EncryptAndUpdate(output, input, nonce, key, ref MemoryMarshal.AsRef<BLAKE2bState>(state));

    public override void FinishMac(Span<byte> tag, Span<byte> state) =>
        BLAKE2bState.Finish(tag, ref MemoryMarshal.AsRef<BLAKE2bState>(state));
}
