using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>A committing AEAD with no nonce: keyed BLAKE2b, then XChaCha20 with the tag as its nonce.</summary>
/// <remarks>Equal messages give equal ciphertexts, unless their associated data differs.</remarks>
public static class XChaCha20BLAKE2bSIV
{
    /// <summary>The size of a key in bytes.</summary>
    public const int KeySize = Construction.KeySize;

    /// <summary>Derives the subkeys once, for an object that works on spans.</summary>
    /// <exception cref="ArgumentOutOfRangeException">The key is not 32 bytes, or an option is undefined.</exception>
    /// <exception cref="PlatformNotSupportedException">libsodium was asked for and cannot load.</exception>
    public static XChaCha20BLAKE2bSIVKey Create(
        ReadOnlySpan<byte> key, TagLength tagLength = TagLength.BLAKE2b256, Backend backend = Backend.Managed) =>
        new(new KeyedAead(Construction.Siv, key, tagLength, backend, nameof(XChaCha20BLAKE2bSIVKey)));

    /// <summary>Returns the ciphertext followed by its tag.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong, or the tag length is undefined.</exception>
    public static byte[] Encrypt(
        byte[] message,
        byte[] key,
        byte[]? additionalData = null,
        TagLength tagLength = TagLength.BLAKE2b256) =>
        ArrayAead.Encrypt(Construction.Siv, message, nonce: [], key, additionalData, tagLength);

    /// <summary>Checks the tag and returns the message.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong, or the tag length is undefined.</exception>
    /// <exception cref="CryptographicException">The message is not authentic.</exception>
    public static byte[] Decrypt(
        byte[] ciphertext,
        byte[] key,
        byte[]? additionalData = null,
        TagLength tagLength = TagLength.BLAKE2b256) =>
        ArrayAead.Decrypt(Construction.Siv, ciphertext, nonce: [], key, additionalData, tagLength);
}
