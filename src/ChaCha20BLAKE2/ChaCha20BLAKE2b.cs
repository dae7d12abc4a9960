using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>A committing AEAD with an 8-byte nonce: ChaCha20, then keyed BLAKE2b.</summary>
/// <remarks>
/// Never use a nonce twice with one key. It must be a counter: 8 bytes are too few to draw at random.
/// </remarks>
public static class ChaCha20BLAKE2b
{
    /// <summary>The size of a key in bytes.</summary>
    public const int KeySize = Construction.KeySize;

    /// <summary>The size of a nonce in bytes.</summary>
    public const int NonceSize = 8;

    /// <summary>Derives the subkeys once, for an object that works on spans.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The key is not 32 bytes, or an option is undefined.</exception>
    /// <exception cref="PlatformNotSupportedException">libsodium was asked for and cannot load.</exception>
    public static ChaCha20BLAKE2bKey Create(
        ReadOnlySpan<byte> key, TagLength tagLength = TagLength.BLAKE2b256, Backend backend = Backend.Managed) =>
        new(new KeyedAead(Construction.ChaCha20, key, tagLength, backend, nameof(ChaCha20BLAKE2bKey)));

    /// <summary>Returns the ciphertext followed by its tag.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong, or the tag length is undefined.</exception>
    public static byte[] Encrypt(
        byte[] message,
        byte[] nonce,
        byte[] key,
        byte[]? additionalData = null,
        TagLength tagLength = TagLength.BLAKE2b256) =>
        ArrayAead.Encrypt(Construction.ChaCha20, message, nonce, key, additionalData, tagLength);

    /// <summary>Checks the tag and returns the message.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong, or the tag length is undefined.</exception>
    /// <exception cref="CryptographicException">The message is not authentic.</exception>
    public static byte[] Decrypt(
        byte[] ciphertext,
        byte[] nonce,
        byte[] key,
        byte[]? additionalData = null,
        TagLength tagLength = TagLength.BLAKE2b256) =>
        ArrayAead.Decrypt(Construction.ChaCha20, ciphertext, nonce, key, additionalData, tagLength);
}
