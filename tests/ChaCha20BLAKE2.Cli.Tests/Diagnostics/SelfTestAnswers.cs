using static TestKit.KnownAnswer;

namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>The digests that <c>selftest</c> must expect, worked out with no code of the product.</summary>
internal sealed class SelfTestAnswers(Oracle oracle)
{
    private static readonly int[] Lengths = [0, 1, 64, 100, 250, 700, 1500, 19_999];
    private static readonly byte[] Key = Pattern(32), Ad = Pattern(17);

    public Dictionary<string, string> ByName() => new()
    {
        ["ChaCha20"] = Each(m => [.. oracle.ChaCha20(m, Pattern(12), Key, 1), .. m]),
        ["OriginalChaCha20"] = Each(m => [.. oracle.ChaCha20(m, Pattern(8), Key, (1ul << 32) - 99), .. m]),
        ["XChaCha20"] = Each(m => [.. oracle.ChaCha20(m, Pattern(24), Key, 1), .. m]),
        ["FXChaCha20"] = Each(m => [.. oracle.FxChaCha20(m, Pattern(24), Key, 1), .. m]),
        ["FXXChaCha20"] = Each(m => [.. oracle.FxChaCha20(m, Pattern(28), Key, 1), .. m]),
        ["HChaCha20"] = Digest(oracle.HChaCha20(Pattern(16), Key)),
        ["Poly1305"] = Each(m => oracle.Poly1305(m, Key)),
        ["BLAKE2b"] = Each(m => [.. oracle.Blake2b(64, m, []), .. oracle.Blake2b(32, m, Key)]),
        ["BLAKE2b, many messages"] = Each(m => [.. Batch(m.Length, 64, keySize: 0), .. Batch(m.Length, 32, 32)]),
        ["ChaCha20-Poly1305"] = Aead(m => oracle.ChaCha20Poly1305(m, Pattern(12), Key, Ad)),
        ["XChaCha20-Poly1305"] = Aead(m => oracle.ChaCha20Poly1305(m, Pattern(24), Key, Ad)),
        ["FXChaCha20-Poly1305"] = Aead(m => oracle.FxChaCha20Poly1305(m, Pattern(24), Key, Ad)),
        ["FXXChaCha20-Poly1305"] = Aead(m => oracle.FxChaCha20Poly1305(m, Pattern(28), Key, Ad)),
        ["ChaCha20-BLAKE2b"] = Aead(m => oracle.ChaCha20Blake2b(m, Pattern(8), Key, Ad, 32)),
        ["XChaCha20-BLAKE2b"] = Aead(m => oracle.ChaCha20Blake2b(m, Pattern(24), Key, Ad, 48)),
        ["XChaCha20-BLAKE2b-SIV"] = Aead(m => oracle.ChaCha20Blake2b(m, [], Key, Ad, 64)),
        ["File with a key"] = FileWithKey(),
        ["File with a passphrase"] = Digest(Load("files.json").First(file => file.Has("passphrase")).Bytes("input")),
    };

    private string FileWithKey()
    {
        KnownAnswer known = Load("files.json")[0];
        byte[] plaintext = Pattern((31 * 16384) + 100);
        byte[] file = oracle.Cb2File(plaintext, known.Bytes("key"), [], known.Bytes("nonce"), known.Bytes("fileKey"));
        Assert.Equal(known.Bytes("header"), file[..100]);
        return Digest([.. file, .. plaintext, .. plaintext]);
    }

    private IEnumerable<byte> Batch(int length, int size, int keySize)
    {
        byte[] messages = Pattern(31 * length), keys = Pattern(31 * keySize);
        return Enumerable.Range(0, 31).SelectMany(i =>
            oracle.Blake2b(size, [.. messages.AsSpan(i * length, length)], [.. keys.AsSpan(i * keySize, keySize)]));
    }

    /// <summary>The ciphertext opens to the message, and a forgery does not.</summary>
    private string Aead(Func<byte[], byte[]> encrypt) => Each(message => [.. encrypt(message), .. message, 1, 0]);

    private string Each(Func<byte[], byte[]> output) => Digest([.. Lengths.Select(Pattern).SelectMany(output)]);

    private string Digest(byte[] bytes) => Convert.ToHexStringLower(oracle.Blake2b(8, bytes, []));
}
