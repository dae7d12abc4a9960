using Org.BouncyCastle.Crypto.Digests;
using Org.BouncyCastle.Crypto.Engines;
using Org.BouncyCastle.Crypto.Parameters;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>BouncyCastle, the other library in pure C#.</summary>
internal static class BouncyCastlePeer
{
    private const string Name = "BouncyCastle";
    private const int TagSize = 16;

    public static Contender ChaCha20
    {
        get
        {
            ChaCha7539Engine engine = new();
            engine.Init(true, new ParametersWithIV(new KeyParameter(Key), Nonce12));
            return Contender.Cipher("ChaCha20", Name, (output, input) =>
            {
                engine.Reset();
                engine.ProcessBytes(input, output);
            });
        }
    }

    public static Contender Poly1305
    {
        get
        {
            Org.BouncyCastle.Crypto.Macs.Poly1305 mac = new();
            KeyParameter key = new(Key);
            return Contender.Hash("Poly1305", Name, TagSize, (tag, input) =>
            {
                mac.Init(key);
                mac.BlockUpdate(input);
                mac.DoFinal(tag);
            });
        }
    }

    public static Contender BLAKE2b
    {
        get
        {
            Blake2bDigest digest = new(512);
            return Contender.Hash("BLAKE2b", Name, 64, (hash, input) =>
            {
                digest.BlockUpdate(input);
                digest.DoFinal(hash);
            });
        }
    }

    public static Contender ChaCha20Poly1305
    {
        get
        {
            Org.BouncyCastle.Crypto.Modes.ChaCha20Poly1305 aead = new();
            AeadParameters parameters = new(new KeyParameter(Key), 8 * TagSize, Nonce12, AssociatedData);
            AeadParameters otherNonce = new(null, 8 * TagSize, new byte[12]);
            aead.Init(false, parameters);
            return Contender.Aead(
                "ChaCha20-Poly1305", Name, TagSize, (o, i) => Run(true, o, i), (o, i) => Run(false, o, i));

            void Run(bool encrypt, byte[] output, byte[] input)
            {
                if (encrypt)
                {
                    // It refuses to encrypt under the nonce it last had, so its encryption pays for a second Init.
                    aead.Init(false, otherNonce);
                }

                aead.Init(encrypt, parameters);
                aead.DoFinal(output.AsSpan(aead.ProcessBytes(input, output)));
            }
        }
    }
}
