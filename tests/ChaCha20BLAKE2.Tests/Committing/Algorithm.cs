namespace ChaCha20BLAKE2.Tests;

public delegate byte[] ArrayCall(byte[] input, byte[] nonce, byte[] key, byte[]? ad, TagLength tagLength);

/// <summary>The three committing AEADs behind one set of signatures. SIV ignores its nonce, which is empty.</summary>
public sealed record Algorithm(
    string Name,
    int NonceSize,
    ArrayCall Encrypt,
    ArrayCall Decrypt,
    Func<byte[], TagLength, Backend, AeadCalls> Create)
{
    public static Algorithm ChaCha20 { get; } = new(
        nameof(ChaCha20BLAKE2b), 8, ChaCha20BLAKE2b.Encrypt, ChaCha20BLAKE2b.Decrypt, (key, tagLength, backend) =>
        {
            ChaCha20BLAKE2bKey aead = ChaCha20BLAKE2b.Create(key, tagLength, backend);
            Assert.Equal((int)tagLength, aead.TagSize);
            return new(aead.Encrypt, aead.Decrypt, aead.TryDecrypt, aead);
        });

    public static Algorithm XChaCha20 { get; } = new(
        nameof(XChaCha20BLAKE2b), 24, XChaCha20BLAKE2b.Encrypt, XChaCha20BLAKE2b.Decrypt, (key, tagLength, backend) =>
        {
            XChaCha20BLAKE2bKey aead = XChaCha20BLAKE2b.Create(key, tagLength, backend);
            Assert.Equal((int)tagLength, aead.TagSize);
            return new(aead.Encrypt, aead.Decrypt, aead.TryDecrypt, aead);
        });

    public static Algorithm Siv { get; } = new(
        nameof(XChaCha20BLAKE2bSIV),
        0,
        (message, _, key, ad, tagLength) => XChaCha20BLAKE2bSIV.Encrypt(message, key, ad, tagLength),
        (ciphertext, _, key, ad, tagLength) => XChaCha20BLAKE2bSIV.Decrypt(ciphertext, key, ad, tagLength),
        (key, tagLength, backend) =>
        {
            XChaCha20BLAKE2bSIVKey aead = XChaCha20BLAKE2bSIV.Create(key, tagLength, backend);
            Assert.Equal((int)tagLength, aead.TagSize);
            return new(
                (output, input, _, ad) => aead.Encrypt(output, input, ad),
                (output, input, _, ad) => aead.Decrypt(output, input, ad),
                (output, input, _, ad) => aead.TryDecrypt(output, input, ad),
                aead);
        });

    public static IReadOnlyList<Algorithm> All => [ChaCha20, XChaCha20, Siv];

    public static Algorithm Named(string name) => All.Single(algorithm => algorithm.Name == name);
}
