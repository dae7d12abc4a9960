using System.Buffers.Binary;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using static Benchmarks.Inputs;
using In = System.ReadOnlySpan<byte>;
using Out = System.Span<byte>;

namespace Benchmarks;

/// <summary>The libsodium that Sodium.Core brings, by direct calls on spans.</summary>
internal static partial class LibsodiumPeer
{
    private const string Name = "libsodium";
    private const int TagSize = 16, ChunkSize = 16 * KiB;

    // sodium_init chooses the vector code.
    static LibsodiumPeer() => Sodium.SodiumCore.Init();

    public static string Version => Sodium.SodiumCore.SodiumVersionString() ?? "unknown";

    public static Contender ChaCha20 => Contender.Cipher(
        "ChaCha20", Name, (o, i) => crypto_stream_chacha20_ietf_xor(o, i, i.Length, Nonce12, Key));

    public static Contender XChaCha20 => Contender.Cipher(
        "XChaCha20", Name, (output, input) => crypto_stream_xchacha20_xor(output, input, input.Length, Nonce24, Key));

    public static Contender HChaCha20 => Contender.Hash(
        "HChaCha20", Name, 32, (output, input) => crypto_core_hchacha20(output, Nonce16, input, 0));

    public static Contender Poly1305 => Contender.Hash(
        "Poly1305", Name, TagSize, (tag, input) => crypto_onetimeauth_poly1305(tag, input, input.Length, Key));

    public static Contender BLAKE2b => Contender.Hash(
        "BLAKE2b", Name, 64, (hash, input) => crypto_generichash_blake2b(hash, 64, input, input.Length, default, 0));

    public static Contender ChaCha20Poly1305 => Contender.Aead(
        "ChaCha20-Poly1305",
        Name,
        TagSize,
        (output, input) => Encrypt(output, input, Nonce12, AssociatedData),
        (output, input) => Decrypt(output, input, Nonce12, AssociatedData));

    public static Contender XChaCha20Poly1305 => Contender.Aead(
        "XChaCha20-Poly1305",
        Name,
        TagSize,
        (output, input) => Check(crypto_aead_xchacha20poly1305_ietf_encrypt(
            output, 0, input, input.Length, AssociatedData, AssociatedData.Length, 0, Nonce24, Key)),
        (output, input) => Check(crypto_aead_xchacha20poly1305_ietf_decrypt(
            output, 0, 0, input, input.Length, AssociatedData, AssociatedData.Length, Nonce24, Key)));

    /// <summary>ChaCha20-Poly1305 on whole chunks of 16 KiB, with the chunk's number as its nonce.</summary>
    public static Contender Chunks => new(
        "ChaCha20-Poly1305 chunks",
        Name,
        size => size + (size / ChunkSize * TagSize),
        (output, input) => ForEachChunk(output, ChunkSize + TagSize, input, ChunkSize),
        (output, input) => ForEachChunk(output, ChunkSize, input, ChunkSize + TagSize));

    private static byte[] ForEachChunk(byte[] output, int outputSize, byte[] input, int inputSize)
    {
        Out nonce = stackalloc byte[12];
        for (int i = 0; i < input.Length / inputSize; i++)
        {
            BinaryPrimitives.WriteInt32LittleEndian(nonce, i);
            Out to = output.AsSpan(i * outputSize, outputSize), from = input.AsSpan(i * inputSize, inputSize);
            if (outputSize > inputSize)
            {
                Encrypt(to, from, nonce, default);
            }
            else
            {
                Decrypt(to, from, nonce, default);
            }
        }

        return output;
    }

    private static void Encrypt(Out output, In input, In nonce, In ad) =>
        Check(crypto_aead_chacha20poly1305_ietf_encrypt(output, 0, input, input.Length, ad, ad.Length, 0, nonce, Key));

    private static void Decrypt(Out output, In input, In nonce, In ad) =>
        Check(crypto_aead_chacha20poly1305_ietf_decrypt(output, 0, 0, input, input.Length, ad, ad.Length, nonce, Key));

    private static void Check(int result)
    {
        if (result != 0)
        {
            throw new CryptographicException("libsodium refused the message.");
        }
    }

    [LibraryImport(Name)]
    private static partial void crypto_stream_chacha20_ietf_xor(Out output, In input, long size, In nonce, In key);

    [LibraryImport(Name)]
    private static partial void crypto_stream_xchacha20_xor(Out output, In input, long size, In nonce, In key);

    [LibraryImport(Name)]
    private static partial void crypto_core_hchacha20(Out subkey, In nonce, In key, nint constants);

    [LibraryImport(Name)]
    private static partial void crypto_onetimeauth_poly1305(Out tag, In input, long size, In key);

    [LibraryImport(Name)]
    private static partial void crypto_generichash_blake2b(
        Out hash, nint hashSize, In input, long size, In key, nint keySize);

    [LibraryImport(Name)]
    private static partial int crypto_aead_chacha20poly1305_ietf_encrypt(
        Out output, nint outputSize, In input, long size, In ad, long adSize, nint unused, In nonce, In key);

    [LibraryImport(Name)]
    private static partial int crypto_aead_chacha20poly1305_ietf_decrypt(
        Out output, nint outputSize, nint unused, In input, long size, In ad, long adSize, In nonce, In key);

    [LibraryImport(Name)]
    private static partial int crypto_aead_xchacha20poly1305_ietf_encrypt(
        Out output, nint outputSize, In input, long size, In ad, long adSize, nint unused, In nonce, In key);

    [LibraryImport(Name)]
    private static partial int crypto_aead_xchacha20poly1305_ietf_decrypt(
        Out output, nint outputSize, nint unused, In input, long size, In ad, long adSize, In nonce, In key);
}
