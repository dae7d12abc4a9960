using System.Runtime.CompilerServices;
using System.Security.Cryptography;

namespace ManagedChaCha.Tests;

/// <summary>These also run with instruction sets switched off. Each AEAD's contract has the same test.</summary>
public sealed class DeadStackTests : KernelTests
{
    private readonly byte[] _key = new byte[32];

    [Theory, MemberData(nameof(EveryKernel))]
    public void TheCiphersAndPoly1305LeaveNothingOfTheKey(Kernel kernel)
    {
        StackResidue.SkipUnlessPromised();
        using KernelLimit limit = Use(kernel);
        byte[] nonce = new byte[24], shortNonce = new byte[12], tag = new byte[16];
        foreach (int length in StackResidue.Lengths)
        {
            byte[] message = new Random(1).Bytes(length), output = new byte[length];
            StackResidue.AssertClean(
                Choose, () => ChaCha20.Encrypt(output, message, shortNonce, _key), $"IETF {length}");
            StackResidue.AssertClean(Choose, () => XChaCha20.Encrypt(output, message, nonce, _key), $"X {length}");
            StackResidue.AssertClean(Choose, () => Poly1305.ComputeTag(tag, message, _key), $"Poly1305 {length}");
        }
    }

    [Fact]
    public void TheAeadLeavesNothingOnTheKernelsThatThisCpuChooses()
    {
        StackResidue.SkipUnlessPromised();
        byte[] nonce = new byte[12];
        foreach (int length in StackResidue.Lengths)
        {
            byte[] message = new Random(1).Bytes(length), box = new byte[length + 16], ad = new byte[length % 311];
            StackResidue.AssertClean(Choose, Encrypt, $"Encrypting {length}");
            StackResidue.AssertClean(
                secret =>
                {
                    Choose(secret);
                    Encrypt();
                },
                () => IetfChaCha20Poly1305.Decrypt(message, box, nonce, _key, ad),
                $"Decrypting {length}");

            void Encrypt() => IetfChaCha20Poly1305.Encrypt(box, message, nonce, _key, ad);
        }
    }

    [Theory, InlineData(0), InlineData(20_000)]
    public void TheControlThatLeavesOneLimbOfTheKeyIsCaught(int depth)
    {
        StackResidue.SkipUnlessPromised();
        Assert.NotEmpty(StackResidue.Traces(Choose, () => KeepLimb(depth, wipe: false)));
        StackResidue.AssertClean(Choose, () => KeepLimb(depth, wipe: true), "The control, once it wipes");
    }

    private void Choose(int secret) => new Random(secret).NextBytes(_key);

    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    private unsafe void KeepLimb(int depth, bool wipe)
    {
        byte* stack = stackalloc byte[depth + sizeof(uint)];
        *(uint*)stack = Unsafe.ReadUnaligned<uint>(ref _key[3]) >> 6;
        CryptographicOperations.ZeroMemory(new Span<byte>(stack, wipe ? sizeof(uint) : 0));
    }
}
