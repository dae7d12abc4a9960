using System.Security.Cryptography;
using ManagedChaCha;

namespace ChaCha20BLAKE2.Tests;

/// <summary>The keyed object of a committing AEAD on one back end.</summary>
public abstract class CommittingAeadContract(Algorithm algorithm, Backend backend)
    : AeadContract(algorithm.NonceSize, tagSize: 32)
{
    public static TheoryData<TagLength> EveryTagLength => [.. Enum.GetValues<TagLength>()];

    [Theory, MemberData(nameof(EveryKernel))]
    public void GivesTheKnownAnswers(Kernel kernel)
    {
        using KernelLimit limit = Use(kernel);
        foreach (KnownAnswer answer in Answers("committing-aeads.json", algorithm.Name))
        {
            int tagSize = (int)answer.Number("tagLength");
            using AeadCalls aead = algorithm.Create(answer.Bytes("key"), (TagLength)tagSize, backend);
            AssertGives(answer, aead, tagSize);
        }
    }

    [Theory, MemberData(nameof(EveryTagLength))]
    public void TheOtherBackEndOpensEveryTagLength(TagLength tagLength)
    {
        Backend other = backend == Backend.Managed ? Backend.Libsodium : Backend.Managed;
        using AeadCalls sender = algorithm.Create(Key, tagLength, backend);
        using AeadCalls receiver = algorithm.Create(Key, tagLength, other);
        Random random = new(1);
        for (int i = 0; i < 200; i++)
        {
            byte[] message = random.Bytes(random.Length(bits: 16)), ad = random.Bytes(random.Length(bits: 8));
            byte[] box = new byte[message.Length + (int)tagLength], opened = new byte[message.Length];
            sender.Encrypt(box, message, Nonce, ad);
            Expect.Same(Oracle.Reference.ChaCha20Blake2b(message, Nonce, Key, ad, (int)tagLength), box, $"Case {i}");
            receiver.Decrypt(opened, box, Nonce, ad);
            Expect.Same(message, opened, $"Case {i}");
        }
    }

    [Theory, InlineData(TagLength.BLAKE2b384), InlineData(TagLength.BLAKE2b512)]
    public void ALongTagIsCheckedWholeAndCannotBeCutToAShortOne(TagLength tagLength)
    {
        using AeadCalls longTags = algorithm.Create(Key, tagLength, backend), shortTags = Create(Key);
        byte[] box = Oracle.Reference.ChaCha20Blake2b([1, 2, 3], Nonce, Key, [], (int)tagLength), opened = new byte[3];
        Assert.True(longTags.TryDecrypt(opened, box, Nonce, []));
        Assert.False(shortTags.TryDecrypt(opened, box.AsSpan(..35), Nonce, []));
        Assert.All(Enumerable.Range(0, 8 * box.Length), bit =>
            Assert.False(longTags.TryDecrypt(opened, box.WithBitFlipped(bit), Nonce, [])));
    }

    [Theory, InlineData(0), InlineData(16), InlineData(33), InlineData(-32), InlineData(128)]
    public void AnUndefinedOptionIsRefused(int value)
    {
        Assert.Throws<ArgumentOutOfRangeException>("tagLength", () => algorithm.Create(Key, (TagLength)value, backend));
        Assert.Throws<ArgumentOutOfRangeException>(
            "backend", () => algorithm.Create(Key, TagLength.BLAKE2b256, (Backend)(value + 2)));
    }

    [Fact]
    public void TheCallerMayWipeItsKeyOnceTheObjectExists()
    {
        byte[] key = [.. Key], box = new byte[32];
        using AeadCalls aead = Create(key);
        CryptographicOperations.ZeroMemory(key);
        aead.Encrypt(box, [], Nonce, []);
        Assert.Equal(Expected(Oracle.Reference, [], Nonce, Key, []), box);
    }

    [Fact]
    public void SubkeysArePinnedAndWipedOrElseOffTheManagedHeap()
    {
        if (backend == Backend.Managed)
        {
            HeldMemory.AssertPinnedAndWiped(() => Create(Key), aead => aead.Dispose());
        }
        else
        {
            using AeadCalls aead = Create(Key), twin = Create(Key);
            Assert.Empty(HeldMemory.OwnArrays(aead, twin));
        }
    }

    [Fact]
    public void ADisposedObjectRefusesEveryCallAndMayBeDisposedAgain()
    {
        AeadCalls aead = Create(Key);
        aead.Dispose();
        aead.Dispose();
        byte[] box = new byte[32];
        ObjectDisposedException error = Assert.Throws<ObjectDisposedException>(() => aead.Encrypt(box, [], Nonce, []));
        Assert.Equal(aead.Owner!.GetType().Name, error.ObjectName);
        Assert.Throws<ObjectDisposedException>(() => aead.Decrypt([], box, Nonce, []));
        Assert.Throws<ObjectDisposedException>(() => aead.TryDecrypt([], box, Nonce, []));
        Assert.Equal(new byte[32], box);
    }

    [Fact]
    public async Task DisposeDuringACallNeverGivesOutputUnderAWipedKey()
    {
        byte[] message = KnownAnswer.Pattern(200_000), expected = Expected(Oracle.Libsodium, message, Nonce, Key, []);
        for (int round = 0; round < 25; round++)
        {
            using AeadCalls aead = Create(Key), twin = Create(Key);
            Array[] secrets = HeldMemory.OwnArrays(aead, twin);
            TaskCompletionSource underWay = new(TaskCreationOptions.RunContinuationsAsynchronously);

            // The callers spend nearly all their time inside a call, so that is where Dispose finds them.
            Task[] callers = [.. Enumerable.Range(0, 3).Select(_ => Task.Factory.StartNew(
                () => Assert.Throws<ObjectDisposedException>(() => CallUntilDisposed(aead, underWay)),
                TaskCreationOptions.LongRunning))];
            await Task.WhenAny([underWay.Task, .. callers]);
            aead.Dispose();
            await Task.WhenAll(callers);
            HeldMemory.AssertWiped(secrets);
        }

        void CallUntilDisposed(AeadCalls aead, TaskCompletionSource underWay)
        {
            byte[] box = new byte[expected.Length], opened = new byte[message.Length];
            while (true)
            {
                aead.Encrypt(box, message, Nonce, []);
                Expect.Same(expected, box, "The ciphertext");
                underWay.TrySetResult();
                aead.Decrypt(opened, box, Nonce, []);
                Expect.Same(message, opened, "The plaintext");
            }
        }
    }

    protected override AeadCalls Create(byte[] key) => algorithm.Create(key, TagLength.BLAKE2b256, backend);

    protected override byte[] Expected(Oracle oracle, byte[] message, byte[] nonce, byte[] key, byte[] ad) =>
        oracle.ChaCha20Blake2b(message, nonce, key, ad);
}
