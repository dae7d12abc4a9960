using System.Security.Cryptography;
using System.Text;
using Sodium;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>
/// The way ChaCha20-BLAKE2b 2.0.1 works, written from the format: Sodium.Core calls, both keys derived on every call,
/// and arrays joined for the MAC.
/// </summary>
internal sealed class Version201Peer(string algorithm, string cipher, int minute, byte[] nonce)
{
    private const int TagSize = 32;

    private readonly byte[] _encryptionContext = Context(algorithm, minute, $"{cipher}.Encrypt()");
    private readonly byte[] _macContext = Context(algorithm, minute + 1, "BLAKE2b.KeyedHash()");

    public static Contender ChaCha20BLAKE2b => Create("ChaCha20-BLAKE2b", "ChaCha20", 40, Nonce8);

    public static Contender XChaCha20BLAKE2b => Create("XChaCha20-BLAKE2b", "XChaCha20", 48, Nonce24);

    public static Contender Siv => Create("XChaCha20-BLAKE2b-SIV", "XChaCha20", 51, []);

    private bool IsSiv => nonce.Length == 0;

    private static Contender Create(string algorithm, string cipher, int minute, byte[] nonce)
    {
        Version201Peer peer = new(algorithm, cipher, minute, nonce);
        return new(
            algorithm, "2.0.1 way", size => size + TagSize, (_, i) => peer.Encrypt(i), (_, i) => peer.Decrypt(i));
    }

    private static byte[] Context(string algorithm, int minute, string call) =>
        Encoding.ASCII.GetBytes($"{algorithm} 07/12/2021 20:{minute} {call}");

    private static byte[] Mac(byte[] key, byte[] a, byte[] b, int size) =>
        GenericHash.Hash(
            [.. a, .. b, .. BitConverter.GetBytes(a.Length), .. BitConverter.GetBytes(b.Length)], key, size);

    private byte[] Encrypt(byte[] message)
    {
        byte[]? tag = IsSiv ? Tag(message) : null;
        byte[] ciphertext = Xor(message, tag);
        return [.. ciphertext, .. tag ?? Tag(ciphertext)];
    }

    private byte[] Decrypt(byte[] input)
    {
        byte[] ciphertext = input[..^TagSize], tag = input[^TagSize..];
        byte[] message = Xor(ciphertext, tag);
        if (!Utilities.Compare(tag, Tag(IsSiv ? message : ciphertext)))
        {
            throw new CryptographicException("The tag is wrong.");
        }

        return message;
    }

    private byte[] Tag(byte[] message) => Mac(Mac(Key, nonce, _macContext, 64), AssociatedData, message, TagSize);

    private byte[] Xor(byte[] input, byte[]? tag)
    {
        byte[] key = Mac(Key, [], _encryptionContext, 32);
        return nonce.Length == 8
            ? StreamEncryption.EncryptChaCha20(input, nonce, key)
            : StreamEncryption.EncryptXChaCha20(input, IsSiv ? tag![..24] : nonce, key);
    }
}
