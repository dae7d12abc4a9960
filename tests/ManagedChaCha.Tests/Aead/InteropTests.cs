using System.Security.Cryptography;
using Sodium;

namespace ManagedChaCha.Tests;

/// <summary>Against the calls that users of other .NET libraries make today.</summary>
public sealed class InteropTests : KernelTests
{
    [Theory, MemberData(nameof(EveryKernel))]
    public void PrimitivesAgreeWithSodiumCoreAtEveryLength(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(1);
        foreach (int length in random.Lengths())
        {
            byte[] message = random.Bytes(length), key = random.Bytes(32), nonce = random.Bytes(24);
            byte[] output = new byte[length], tag = new byte[16];
            OriginalChaCha20.Encrypt(output, message, nonce.AsSpan(..8), key);
            Expect.Same(StreamEncryption.EncryptChaCha20(message, nonce[..8], key), output, $"Original, {length}");
            ChaCha20.Encrypt(output, message, nonce.AsSpan(..12), key);
            Expect.Same(StreamEncryption.EncryptChaCha20Ietf(message, nonce[..12], key), output, $"RFC 8439, {length}");
            XChaCha20.Encrypt(output, message, nonce, key);
            Expect.Same(StreamEncryption.EncryptXChaCha20(message, nonce, key), output, $"XChaCha20, {length}");
            Poly1305.ComputeTag(tag, message, key);
            Expect.Same(OneTimeAuth.Sign(message, key), tag, $"Poly1305, {length}");
            BLAKE2b.ComputeTag(tag, message, key);
            Expect.Same(GenericHash.Hash(message, key, tag.Length), tag, $"BLAKE2b, {length}");
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void BothAeadsTalkToSodiumCoreBothWays(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        foreach ((byte[] message, byte[] nonce, byte[] key, byte[] ad) in Cases(nonceSize: 24))
        {
            byte[] box = new byte[message.Length + 16], opened = new byte[message.Length], shortNonce = nonce[..12];
            XChaCha20Poly1305.Encrypt(box, message, nonce, key, ad);
            Assert.Equal(message, SecretAeadXChaCha20Poly1305.Decrypt(box, nonce, key, ad));
            box = SecretAeadXChaCha20Poly1305.Encrypt(message, nonce, key, ad);
            XChaCha20Poly1305.Decrypt(opened, box, nonce, key, ad);
            Assert.Equal(message, opened);

            IetfChaCha20Poly1305.Encrypt(box, message, shortNonce, key, ad);
            Assert.Equal(message, SecretAeadChaCha20Poly1305IETF.Decrypt(box, shortNonce, key, ad));
            box = SecretAeadChaCha20Poly1305IETF.Encrypt(message, shortNonce, key, ad);
            IetfChaCha20Poly1305.Decrypt(box.AsSpan(..^16), box, shortNonce, key, ad);
            Assert.Equal(message, box[..^16]);
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void TheRfc8439AeadTalksToDotNetBothWays(Kernel kernel)
    {
        Assert.SkipUnless(ChaCha20Poly1305.IsSupported, "This operating system gives .NET no ChaCha20-Poly1305.");
        using KernelLimit limit = Use(kernel);
        foreach ((byte[] message, byte[] nonce, byte[] key, byte[] ad) in Cases(nonceSize: 12))
        {
            using ChaCha20Poly1305 theirs = new(key);
            byte[] buffer = new byte[message.Length], tag = new byte[16];
            IetfChaCha20Poly1305.EncryptDetached(buffer, tag, message, nonce, key, ad);
            theirs.Decrypt(nonce, buffer, tag, buffer, ad);
            Assert.Equal(message, buffer);

            theirs.Encrypt(nonce, message, buffer, tag, ad);
            IetfChaCha20Poly1305.DecryptDetached(buffer, buffer, tag, nonce, key, ad);
            Assert.Equal(message, buffer);
        }
    }

    private static IEnumerable<(byte[] Message, byte[] Nonce, byte[] Key, byte[] Ad)> Cases(int nonceSize)
    {
        Random random = new(2);
        return Enumerable.Range(0, 300).Select(_ => (
            random.Bytes(random.Length(bits: 14)),
            random.Bytes(nonceSize),
            random.Bytes(32),
            random.Bytes(random.Next(17))));
    }
}
