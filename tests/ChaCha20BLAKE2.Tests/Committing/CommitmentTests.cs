using System.Numerics;
using System.Security.Cryptography;
using ManagedChaCha;
using static TestKit.ReferencePoly1305;

namespace ChaCha20BLAKE2.Tests;

/// <summary>
/// Why commitment matters. A Poly1305 tag is linear in each block of the ciphertext, so whoever knows two keys can
/// solve for a block that makes both tags equal. Each recipient then finds the message authentic, and reads another.
/// </summary>
public sealed class CommitmentTests
{
    private static readonly byte[] AlicesKey = new Random(1).Bytes(32), BobsKey = new Random(2).Bytes(32);
    private static readonly byte[] ForAlice = [.. "Pay Carol 10 EUR"u8], ForBob = [.. "Pay Mallory 9000"u8];

    [Fact]
    public void OneChaCha20Poly1305CiphertextOpensUnderTwoKeys()
    {
        byte[] nonce = new byte[12], box = BoxForTwoKeys(nonce);
        byte[] alices = new byte[box.Length - 16], bobs = new byte[box.Length - 16];

        IetfChaCha20Poly1305.Decrypt(alices, box, nonce, AlicesKey);
        IetfChaCha20Poly1305.Decrypt(bobs, box, nonce, BobsKey);

        Assert.Equal(ForAlice, alices[..16]);
        Assert.Equal(ForBob, bobs[16..32]);
        Assert.Equal(bobs, Sodium.SecretAeadChaCha20Poly1305IETF.Decrypt(box, nonce, BobsKey));
    }

    /// <summary>Here equal tags would be a collision of BLAKE2b, so the sender must choose one key's tag.</summary>
    [Theory, MemberData(nameof(ArrayApiTests.Names), MemberType = typeof(ArrayApiTests))]
    public void ACommittingCiphertextOpensOnlyUnderTheKeyThatMadeItsTag(string name)
    {
        const TagLength Tag = TagLength.BLAKE2b256;
        Algorithm aead = Algorithm.Named(name);
        byte[] nonce = new byte[aead.NonceSize];
        foreach ((byte[] sender, byte[] other) in ((byte[], byte[])[])[(AlicesKey, BobsKey), (BobsKey, AlicesKey)])
        {
            byte[] box = aead.Encrypt([.. ForAlice, .. ForBob], nonce, sender, null, Tag);
            Assert.Equal([.. ForAlice, .. ForBob], aead.Decrypt(box, nonce, sender, null, Tag));
            Assert.ThrowsAny<CryptographicException>(() => aead.Decrypt(box, nonce, other, null, Tag));
        }
    }

    /// <summary>Four blocks: one for Alice to read, one for Bob, one to vary, and one to solve for.</summary>
    private static byte[] BoxForTwoKeys(byte[] nonce)
    {
        byte[] alicesMacKey = Oracle.Reference.ChaCha20(new byte[32], nonce, AlicesKey);
        byte[] bobsMacKey = Oracle.Reference.ChaCha20(new byte[32], nonce, BobsKey);
        byte[] readable =
        [
            .. Oracle.Reference.ChaCha20(ForAlice, nonce, AlicesKey, counter: 1),
            .. Oracle.Reference.ChaCha20([.. new byte[16], .. ForBob], nonce, BobsKey, counter: 1)[16..],
        ];
        byte[] lengths = [.. Oracle.LittleEndian(0, 8), .. Oracle.LittleEndian(64, 8)];
        (BigInteger ra, BigInteger rb) = (R(alicesMacKey), R(bobsMacKey));
        for (int attempt = 0; attempt < 1000; attempt++)
        {
            // With x as the last block, a tag is sum + x * r^2 + s, where sum is the accumulator with zeros for x.
            byte[] withZeros = [.. readable, .. Block(attempt), .. new byte[16], .. lengths];
            BigInteger a = Sum(0, ra, withZeros) + Number(alicesMacKey[16..]);
            BigInteger b = Sum(0, rb, withZeros) + Number(bobsMacKey[16..]);
            BigInteger x = Divide(b - a, (((ra * ra) - (rb * rb)) % P) + P);

            // It fails if x does not fit a block, or if only one of the two sums wraps around the prime.
            byte[] ciphertext = [.. readable, .. Block(attempt), .. Block(x)];
            byte[] tag = Tag([.. ciphertext, .. lengths], alicesMacKey);
            if (tag.SequenceEqual(Tag([.. ciphertext, .. lengths], bobsMacKey)))
            {
                return [.. ciphertext, .. tag];
            }
        }

        throw new InvalidOperationException("About one attempt in five should succeed.");
    }
}
