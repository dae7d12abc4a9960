using System.Text;
using Sodium;

namespace ChaCha20BLAKE2.Files.Tests;

/// <summary>The .cb2 format from its specification, on libsodium. It shares no code with the library.</summary>
public static class SodiumReference
{
    public static byte[] Decrypt(byte[] file, byte[] secret, byte[] context = null)
    {
        byte[] fileKey = UnwrapFileKey(file, secret, context);
        var plaintext = new List<byte>();
        for (int index = 0, at = Header; ; index++, at += SealedChunk)
        {
            byte[] chunk = file[at..Math.Min(at + SealedChunk, file.Length)];
            byte[] piece = Xor(chunk[..^32], fileKey, index);
            Same(SealChunk(piece, fileKey, index), chunk);
            plaintext.AddRange(piece);
            if (piece.Length < Chunk)
            {
                return [.. plaintext];
            }
        }
    }

    /// <param name="secret">The key, or the passphrase as UTF-8.</param>
    public static byte[] UnwrapFileKey(byte[] file, byte[] secret, byte[] context = null)
    {
        Assert.Equal("8943420D0A1A0A01", Convert.ToHexString(file[..8]));
        if (file[8] == 2)
        {
            int memory = BitConverter.ToUInt16(file, 10) << 20;
            secret = PasswordHash.ArgonHashBinary(
                secret, file[12..28], file[9], memory, 32, PasswordHash.ArgonAlgorithm.Argon_2ID13);
        }

        byte[] key = Mac(secret, file[..36], Ascii("cb2 v1 wrap"), 32);
        byte[] nonce = file[12..36];
        byte[] encKey = Mac(key, [], Ascii("XChaCha20-BLAKE2b 07/12/2021 20:48 XChaCha20.Encrypt()"), 32);
        byte[] macKey = Mac(key, nonce, Ascii("XChaCha20-BLAKE2b 07/12/2021 20:49 BLAKE2b.KeyedHash()"), 64);
        Assert.Equal(Mac(macKey, context ?? [], file[36..68], 32), file[68..100]);
        return StreamEncryption.DecryptXChaCha20(file[36..68], nonce, encKey);
    }

    public static byte[] SealChunk(byte[] plaintext, byte[] fileKey, long index)
    {
        byte[] nonce = BitConverter.GetBytes(index);
        byte[] macKey = Mac(fileKey, nonce, Ascii("ChaCha20-BLAKE2b 07/12/2021 20:41 BLAKE2b.KeyedHash()"), 64);
        byte[] ciphertext = Xor(plaintext, fileKey, index);
        return [.. ciphertext, .. Mac(macKey, [], ciphertext, 32)];
    }

    private static byte[] Xor(byte[] input, byte[] fileKey, long index)
    {
        byte[] encKey = Mac(fileKey, [], Ascii("ChaCha20-BLAKE2b 07/12/2021 20:40 ChaCha20.Encrypt()"), 32);
        return input.Length == 0 ? [] : StreamEncryption.EncryptChaCha20(input, BitConverter.GetBytes(index), encKey);
    }

    private static byte[] Mac(byte[] key, byte[] a, byte[] b, int size) => GenericHash.Hash(
        [.. a, .. b, .. BitConverter.GetBytes(a.Length), .. BitConverter.GetBytes(b.Length)], key, size);

    private static byte[] Ascii(string text) => Encoding.ASCII.GetBytes(text);
}
