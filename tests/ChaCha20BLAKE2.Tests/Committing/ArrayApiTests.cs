using System.Security.Cryptography;
using Sodium;

namespace ChaCha20BLAKE2.Tests;

/// <summary>The static methods, which programs written for ChaCha20-BLAKE2b 2.0.1 call.</summary>
public sealed class ArrayApiTests
{
    private const TagLength Default = TagLength.BLAKE2b256;

    public static TheoryData<string> Names => [.. Algorithm.All.Select(algorithm => algorithm.Name)];

    [Theory, MemberData(nameof(Names))]
    public void LeavesNothingOfTheKeyOnTheStack(string name)
    {
        StackResidue.SkipUnlessPromised();
        Algorithm algorithm = Algorithm.Named(name);
        byte[] key = new byte[32], nonce = new byte[algorithm.NonceSize], box = [];
        foreach (byte[] message in StackResidue.Lengths.Select(KnownAnswer.Pattern))
        {
            StackResidue.AssertClean(
                Choose, () => algorithm.Encrypt(message, nonce, key, message, Default), "Encrypting");
            StackResidue.AssertClean(Choose, () => algorithm.Decrypt(box, nonce, key, message, Default), "Decrypting");

            void Choose(int secret)
            {
                new Random(secret).NextBytes(key);
                box = algorithm.Encrypt(message, nonce, key, message, Default);
            }
        }
    }

    [Fact]
    public void GivesTheKnownAnswers()
    {
        KnownAnswer[] answers = KnownAnswer.Load("committing-aeads.json");
        Assert.NotEmpty(answers);
        foreach (KnownAnswer answer in answers)
        {
            Algorithm algorithm = Algorithm.Named(answer.Text("algorithm"));
            byte[] message = answer.Bytes("input"), key = answer.Bytes("key"), ad = answer.Bytes("ad");
            byte[] nonce = answer.Has("nonce") ? answer.Bytes("nonce") : [];
            TagLength tagLength = (TagLength)answer.Number("tagLength");
            byte[] box = algorithm.Encrypt(message, nonce, key, ad, tagLength);
            Assert.True(answer.Matches("output", box), answer.Json.ToString());
            Assert.Equal(box, Oracle.Reference.ChaCha20Blake2b(message, nonce, key, ad, (int)tagLength));
            Assert.Equal(message, algorithm.Decrypt(box, nonce, key, ad, tagLength));
        }
    }

    [Theory, MemberData(nameof(Names))]
    public void AgreesWithLibsodiumOnRandomCasesAndChangesNoArgument(string name)
    {
        Algorithm algorithm = Algorithm.Named(name);
        Random random = new(1);
        for (int i = 0; i < Inputs.DifferentialCases; i++)
        {
            byte[] message = random.Bytes(random.Length(bits: 14)), ad = random.Bytes(random.Length(bits: 8));
            byte[] nonce = random.Bytes(algorithm.NonceSize), key = random.Bytes(32);
            TagLength tagLength = Enum.GetValues<TagLength>()[i % 3];
            byte[] expected = Oracle.Libsodium.ChaCha20Blake2b(message, nonce, key, ad, (int)tagLength);
            byte[] box = algorithm.Encrypt(message, nonce, key, ad, tagLength);
            Expect.Same(message, algorithm.Decrypt(box, nonce, key, ad, tagLength), $"Case {i}");
            Expect.Same(expected, box, $"Case {i}");
        }
    }

    [Fact]
    public void AProgramWrittenFor201CompilesAndRuns()
    {
        const int KeySizes = ChaCha20BLAKE2b.KeySize + XChaCha20BLAKE2b.KeySize + XChaCha20BLAKE2bSIV.KeySize;
        const TagLength Long = TagLength.BLAKE2b512;
        byte[] m = [1, 2, 3], ad = [4], k = SodiumCore.GetRandomBytes(KeySizes / 3);
        byte[] n = SodiumCore.GetRandomBytes(ChaCha20BLAKE2b.NonceSize);
        byte[] xn = SodiumCore.GetRandomBytes(XChaCha20BLAKE2b.NonceSize);

        byte[] c = ChaCha20BLAKE2b.Encrypt(message: m, nonce: n, key: k, additionalData: ad, tagLength: Long);
        Assert.Equal(m, ChaCha20BLAKE2b.Decrypt(ciphertext: c, nonce: n, key: k, additionalData: ad, tagLength: Long));
        c = XChaCha20BLAKE2b.Encrypt(message: m, nonce: xn, key: k, additionalData: ad, tagLength: Long);
        Assert.Equal(
            m, XChaCha20BLAKE2b.Decrypt(ciphertext: c, nonce: xn, key: k, additionalData: ad, tagLength: Long));
        c = XChaCha20BLAKE2bSIV.Encrypt(message: m, key: k, additionalData: ad, tagLength: Long);
        Assert.Equal(m, XChaCha20BLAKE2bSIV.Decrypt(ciphertext: c, key: k, additionalData: ad, tagLength: Long));

        // The defaults are no associated data and a 32-byte tag.
        Assert.Equal(Oracle.Libsodium.ChaCha20Blake2b(m, n, k, []), ChaCha20BLAKE2b.Encrypt(m, n, k));
        Assert.Equal(Oracle.Libsodium.ChaCha20Blake2b(m, xn, k, []), XChaCha20BLAKE2b.Encrypt(m, xn, k));
        Assert.Equal(Oracle.Libsodium.ChaCha20Blake2b(m, [], k, []), XChaCha20BLAKE2bSIV.Encrypt(m, k));
        Assert.Equal(m, ChaCha20BLAKE2b.Decrypt(ChaCha20BLAKE2b.Encrypt(m, n, k), n, k));
        Assert.Equal(m, XChaCha20BLAKE2b.Decrypt(XChaCha20BLAKE2b.Encrypt(m, xn, k), xn, k));
        Assert.Equal(m, XChaCha20BLAKE2bSIV.Decrypt(XChaCha20BLAKE2bSIV.Encrypt(m, k), k));

        Assert.Equal((96, 8, 24), (KeySizes, n.Length, xn.Length));
        Assert.Equal((32, 48, 64), ((int)TagLength.BLAKE2b256, (int)TagLength.BLAKE2b384, (int)TagLength.BLAKE2b512));
    }

    [Theory, MemberData(nameof(Names))]
    public void ThrowsWhat201Throws(string name)
    {
        Algorithm algorithm = Algorithm.Named(name);
        byte[] nonce = new byte[algorithm.NonceSize], key = new byte[32];
        byte[] box = algorithm.Encrypt([1], nonce, key, null, Default);
        foreach ((ArrayCall call, string input) in ((ArrayCall, string)[])[
            (algorithm.Encrypt, "message"), (algorithm.Decrypt, "ciphertext")])
        {
            Assert.Throws<ArgumentNullException>(input, () => call(null!, null!, null!, null, Default));
            Assert.Throws<ArgumentNullException>("key", () => call(box, nonce, null!, null, Default));
            Expect.ExactSize("key", 32, bytes => call(box, nonce, bytes, null, Default));
            if (algorithm.NonceSize > 0)
            {
                Assert.Throws<ArgumentNullException>("nonce", () => call(box, null!, null!, null, Default));
                Expect.ExactSize("nonce", nonce.Length, bytes => call(box, bytes, key, null, Default));
            }
        }

        foreach (TagLength tagLength in Enum.GetValues<TagLength>())
        {
            byte[] cut = new byte[(int)tagLength - 1];
            Expect.WrongSize(
                "ciphertext", $"at least {(int)tagLength}", () => algorithm.Decrypt(cut, nonce, key, null, tagLength));
        }

        Assert.All(Enumerable.Range(0, 8 * box.Length), bit => Assert.ThrowsAny<CryptographicException>(
            () => algorithm.Decrypt(box.WithBitFlipped(bit), nonce, key, null, Default)));
        Assert.ThrowsAny<CryptographicException>(() => algorithm.Decrypt(box, nonce, key, [0], Default));
    }

    [Theory, MemberData(nameof(Names))]
    public void AnUndefinedTagLengthIsRefused(string name)
    {
        Algorithm algorithm = Algorithm.Named(name);
        foreach (ArrayCall call in (ArrayCall[])[algorithm.Encrypt, algorithm.Decrypt])
        {
            byte[] input = new byte[200], nonce = new byte[algorithm.NonceSize];
            Assert.All((int[])[0, 16, 33, -32, 128], value => Assert.Throws<ArgumentOutOfRangeException>(
                "tagLength", () => call(input, nonce, new byte[32], null, (TagLength)value)));
        }
    }
}
