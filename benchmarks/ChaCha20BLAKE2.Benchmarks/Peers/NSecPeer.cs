using System.Security.Cryptography;
using NSec.Cryptography;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>NSec, a wrapper of libsodium.</summary>
internal static class NSecPeer
{
    private const string Name = "NSec";

    public static Contender ChaCha20Poly1305 => Aead("ChaCha20-Poly1305", AeadAlgorithm.ChaCha20Poly1305, Nonce12);

    public static Contender XChaCha20Poly1305 => Aead("XChaCha20-Poly1305", AeadAlgorithm.XChaCha20Poly1305, Nonce24);

    public static Contender BLAKE2b => Contender.Hash(
        "BLAKE2b", Name, 64, (hash, input) => NSec.Cryptography.HashAlgorithm.Blake2b_512.Hash(input, hash));

    private static Contender Aead(string name, AeadAlgorithm aead, byte[] nonce)
    {
        Key key = NSec.Cryptography.Key.Import(aead, Inputs.Key, KeyBlobFormat.RawSymmetricKey);
        return Contender.Aead(
            name,
            Name,
            aead.TagSize,
            (output, input) => aead.Encrypt(key, nonce, AssociatedData, input, output),
            (output, input) =>
            {
                if (!aead.Decrypt(key, nonce, AssociatedData, input, output))
                {
                    throw new CryptographicException("NSec refused the message.");
                }
            });
    }
}
