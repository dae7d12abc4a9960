using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaCha20BLAKE2;

internal sealed unsafe class LibsodiumPrimitives : Primitives
{
    private static readonly LibsodiumPrimitives s_instance = new();

    private LibsodiumPrimitives()
    {
    }

    protected override int StackDepth => 4096;

    public static LibsodiumPrimitives Load()
    {
        Libsodium.EnsureLoaded();
        return s_instance;
    }

    public override Secret AllocateSecret(int length, string ownerName) => new GuardedSecret(length, ownerName);

    public override void Xor(
        Span<byte> output, ReadOnlySpan<byte> input, ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key, ulong counter)
    {
        fixed (byte* outputAt = output, inputAt = input, nonceAt = nonce, keyAt = key)
        {
            Check(nonce.Length == OriginalChaCha20.NonceSize
                ? Libsodium.XorChaCha20(outputAt, inputAt, (ulong)input.Length, nonceAt, counter, keyAt)
                : Libsodium.XorXChaCha20(outputAt, inputAt, (ulong)input.Length, nonceAt, counter, keyAt));
        }
    }

    public override void StartMac(Span<byte> state, int tagSize, ReadOnlySpan<byte> key)
    {
        fixed (byte* stateAt = state, keyAt = key)
        {
            Check(Libsodium.StartHash(stateAt, keyAt, (nuint)key.Length, (nuint)tagSize));
        }
    }

    public override void UpdateMac(Span<byte> state, ReadOnlySpan<byte> message)
    {
        if (message.IsEmpty)
        {
            return;
        }

        fixed (byte* stateAt = state, messageAt = message)
        {
            Check(Libsodium.UpdateHash(stateAt, messageAt, (ulong)message.Length));
        }
    }

    public override void FinishMac(Span<byte> tag, Span<byte> state)
    {
        fixed (byte* stateAt = state, tagAt = tag)
        {
            int result = Libsodium.FinishHash(stateAt, tagAt, (nuint)tag.Length);
            CryptographicOperations.ZeroMemory(state);
            Check(result);
        }
    }

    private static void Check(int result)
    {
        if (result != 0)
        {
            throw new CryptographicException($"A call to libsodium failed with {result}.");
        }
    }
}
