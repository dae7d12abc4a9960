// .NET Standard has no vector instructions. This file takes the place of the Vectors folders, and answers each choice
// of a kernel with the scalar one.
using System.Runtime.CompilerServices;
using System.Security.Cryptography;

#pragma warning disable CA1822 // The other targets need these to be instance members.

namespace ManagedChaCha;

public static partial class Kernels
{
    public static partial Kernel Widest => Kernel.Scalar;

    internal static partial bool ChainsOnVectors => false;
}

internal static unsafe partial class StackMemory
{
    public static partial void Wipe(void* start, nint length) =>
        CryptographicOperations.ZeroMemory(new Span<byte>(start, (int)length));
}

internal readonly ref partial struct PacketAead
{
    public partial void Encrypt(Span<byte> tag) =>
        Rfc8439.Encrypt(_output, tag, _input, _nonce, _key, _associatedData);

    public partial bool TryDecrypt(ReadOnlySpan<byte> tag) =>
        Rfc8439.TryDecrypt(_output, _input, tag, _nonce, _key, _associatedData);
}

internal partial struct ChaChaState
{
    private partial void WriteLastRow(ulong counter, ulong nonce)
    {
        Counter = counter;
        Unsafe.Add(ref Counter, 1) = nonce;
    }
}

internal static unsafe partial class Keystream
{
    public static partial void ReplaceKeyWithHChaCha(uint* state) => ScalarKernel.ReplaceKeyWithHChaCha(state);

    private static partial void XorRun(byte* output, byte* input, int length, uint* state) =>
        XorScalar(output, input, length, state);
}

internal unsafe partial struct Poly1305State
{
    private partial int AbsorbGroups(byte* message, int length) => 0;
}

public unsafe partial struct BLAKE2bState
{
    private static partial void Compress(ulong* chain, byte* block, int blocks, ulong count, bool last) =>
        Blake2ScalarKernel.Compress(chain, block, blocks, count, last);

    private static partial (int Encrypted, int Hashed) EncryptWhileHashing(
        Span<byte> ciphertext, ReadOnlySpan<byte> plaintext, ChaChaState* cipher, ref BLAKE2bState state) => (0, 0);
}

internal readonly ref partial struct Blake2Batch
{
    private partial int HashOnVectors() => 0;
}
