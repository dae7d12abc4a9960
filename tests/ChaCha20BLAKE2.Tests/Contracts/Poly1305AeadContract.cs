using System.Security.Cryptography;
using ManagedChaCha;
using Bytes = System.ReadOnlySpan<byte>;

namespace ChaCha20BLAKE2.Tests;

/// <summary>The four Poly1305 AEADs. Binding methods by name also shows that their signatures match.</summary>
public abstract class Poly1305AeadContract(Type type, int nonceSize) : AeadContract(nonceSize, tagSize: 16)
{
    private readonly Attached _encrypt = Bind<Attached>(type, "Encrypt"), _decrypt = Bind<Attached>(type, "Decrypt");
    private readonly TryAttached _tryDecrypt = Bind<TryAttached>(type, "TryDecrypt");
    private readonly EncryptDetached _encryptDetached = Bind<EncryptDetached>(type, "EncryptDetached");
    private readonly DecryptDetached _decryptDetached = Bind<DecryptDetached>(type, "DecryptDetached");
    private readonly TryDetached _tryDecryptDetached = Bind<TryDetached>(type, "TryDecryptDetached");

    private delegate void Attached(Span<byte> output, Bytes input, Bytes nonce, Bytes key, Bytes ad);

    private delegate bool TryAttached(Span<byte> output, Bytes input, Bytes nonce, Bytes key, Bytes ad);

    private delegate void EncryptDetached(
        Span<byte> output, Span<byte> tag, Bytes input, Bytes nonce, Bytes key, Bytes ad);

    private delegate void DecryptDetached(Span<byte> output, Bytes input, Bytes tag, Bytes nonce, Bytes key, Bytes ad);

    private delegate bool TryDetached(Span<byte> output, Bytes input, Bytes tag, Bytes nonce, Bytes key, Bytes ad);

    [Theory, MemberData(nameof(EveryKernel))]
    public void GivesTheKnownAnswers(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        foreach (KnownAnswer answer in Answers("poly1305-aeads.json", type.Name))
        {
            byte[] key = answer.Bytes("key");
            using AeadCalls aead = Create(key);
            Assert.Equal(
                AssertGives(answer, aead, 16),
                Expected(Oracle.Reference, answer.Bytes("input"), answer.Bytes("nonce"), key, answer.Bytes("ad")));
        }
    }

    [Theory, MemberData(nameof(EveryKernel))]
    public void ADetachedTagIsTheAttachedOne(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        Random random = new(1);
        foreach (int length in random.Lengths())
        {
            byte[] message = random.Bytes(length), ad = random.Bytes(length % 19);
            byte[] expected = Expected(Oracle.Libsodium, message, Nonce, Key, ad);
            GuardedBuffer buffer = new(random, length, message), tag = new(random, 16);
            bool inPlace = random.Next(2) == 0;
            _encryptDetached(buffer.Span, tag.Span, inPlace ? buffer.Span : message, Nonce, Key, ad);
            buffer.AssertHolds(expected.AsSpan(..length), $"{length} bytes");
            tag.AssertHolds(expected.AsSpan(length), $"The tag of {length} bytes");
            _decryptDetached(buffer.Span, inPlace ? buffer.Span : expected.AsSpan(..length), tag.Span, Nonce, Key, ad);
            buffer.AssertHolds(message, $"{length} bytes, decrypted");
        }
    }

    [Theory, InlineData(50), InlineData(3000)]
    public void AWrongDetachedTagFailsAndLeavesZeros(int length)
    {
        byte[] box = Expected(Oracle.Reference, KnownAnswer.Pattern(length), Nonce, Key, []);
        Assert.True(_tryDecryptDetached(new byte[length], box.AsSpan(..length), box.AsSpan(length), Nonce, Key, []));
        for (int bit = 0; bit < 128; bit++)
        {
            byte[] tag = box[length..].WithBitFlipped(bit), tried = box[..length], thrown = box[..length];
            Assert.False(_tryDecryptDetached(tried, box.AsSpan(..length), tag, Nonce, Key, []));
            Assert.ThrowsAny<CryptographicException>(() => _decryptDetached(thrown, thrown, tag, Nonce, Key, []));
            Assert.Equal(new byte[length], tried);
            Assert.Equal(new byte[length], thrown);
        }
    }

    [Fact]
    public void TheDetachedFormsRefuseWrongSizes()
    {
        byte[] text = new byte[10], tag = new byte[16];
        Expect.ExactSize("ciphertext", 10, bytes => _encryptDetached(bytes, tag, text, Nonce, Key, []));
        Expect.ExactSize("tag", 16, bytes => _encryptDetached(text, bytes, text, Nonce, Key, []));
        Expect.ExactSize("nonce", Nonce.Length, bytes => _encryptDetached(text, tag, text, bytes, Key, []));
        Expect.ExactSize("key", 32, bytes => _encryptDetached(text, tag, text, Nonce, bytes, []));
        Expect.ExactSize("plaintext", 10, bytes => _tryDecryptDetached(bytes, text, tag, Nonce, Key, []));
        Expect.ExactSize("tag", 16, bytes => _tryDecryptDetached(text, text, bytes, Nonce, Key, []));
        Expect.ExactSize("nonce", Nonce.Length, bytes => _tryDecryptDetached(text, text, tag, bytes, Key, []));
        Expect.ExactSize("key", 32, bytes => _tryDecryptDetached(text, text, tag, Nonce, bytes, []));
    }

    [Fact]
    public void NoOutputMayOverlapTheKeyOrADetachedTag()
    {
        byte[] text = new byte[16], tag = new byte[16];
        Expect.OverlapRefused("ciphertext", b => _encrypt(b.AsSpan(0, 32), text, Nonce, b.AsSpan(31, 32), []));
        Expect.OverlapRefused("plaintext", b => _decrypt(b.AsSpan(0, 16), new byte[32], Nonce, b.AsSpan(15, 32), []));
        Expect.OverlapRefused("tag", b => _encryptDetached(b.AsSpan(15, 16), b.AsSpan(0, 16), text, Nonce, Key, []));
        Expect.OverlapRefused("tag", b => _encryptDetached(text, b.AsSpan(0, 16), b.AsSpan(15, 16), Nonce, Key, []));
        Expect.OverlapRefused(
            "tag", b => _encryptDetached(text, b.AsSpan(0, 16), text, b.AsSpan(15, Nonce.Length), Key, []));
        Expect.OverlapRefused("tag", b => _encryptDetached(text, b.AsSpan(0, 16), text, Nonce, b.AsSpan(15, 32), []));
        Expect.OverlapRefused("tag", b => _encryptDetached(text, b.AsSpan(0, 16), text, Nonce, Key, b.AsSpan(15)));
        Expect.OverlapRefused(
            "ciphertext", b => _encryptDetached(b.AsSpan(1, 16), tag, b.AsSpan(0, 16), Nonce, Key, []));
        Expect.OverlapRefused(
            "plaintext", b => _decryptDetached(b.AsSpan(0, 16), text, b.AsSpan(15, 16), Nonce, Key, []));
        Expect.OverlapRefused(
            "plaintext", b => _decryptDetached(b.AsSpan(1, 16), b.AsSpan(0, 16), tag, Nonce, Key, []));
    }

    [Fact]
    public void TheDetachedFormsAllocateNothing()
    {
        byte[] text = new byte[3000], tag = new byte[16];
        Expect.NoAllocation(() =>
        {
            _encryptDetached(text, tag, text, Nonce, Key, []);
            _decryptDetached(text, text, tag, Nonce, Key, []);
        });
    }

    protected override AeadCalls Create(byte[] key) => new(
        (output, input, nonce, ad) => _encrypt(output, input, nonce, key, ad),
        (output, input, nonce, ad) => _decrypt(output, input, nonce, key, ad),
        (output, input, nonce, ad) => _tryDecrypt(output, input, nonce, key, ad));

    protected override byte[] Expected(Oracle oracle, byte[] message, byte[] nonce, byte[] key, byte[] ad) =>
        type.Name.StartsWith('F')
            ? oracle.FxChaCha20Poly1305(message, nonce, key, ad)
            : oracle.ChaCha20Poly1305(message, nonce, key, ad);

    private static T Bind<T>(Type type, string method)
        where T : Delegate => type.GetMethod(method)!.CreateDelegate<T>();
}
