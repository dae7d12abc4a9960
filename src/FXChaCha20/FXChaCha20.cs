using ManagedChaCha;

namespace FXChaCha20DotNet;

/// <summary>The ChaCha20 of RFC 8439 with a 24-byte nonce. It authenticates nothing.</summary>
/// <remarks>
/// Not standardised. A key used with FX must be used with nothing else, since its subkeys are plain ChaCha20
/// keystream. Never use a nonce twice with one key. It is long enough to draw at random.
/// </remarks>
public static class FXChaCha20
{
    /// <summary>The size of a key in bytes.</summary>
    public const int KeySize = 32;

    /// <summary>The size of a nonce in bytes.</summary>
    public const int NonceSize = 24;

    /// <summary>The bytes of keystream for each value of the counter.</summary>
    public const int BlockSize = ChaCha20.BlockSize;

    /// <summary>Encrypts from block <paramref name="counter"/> on, into an output of the input's size.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong, or the counter would wrap.</exception>
    public static void Encrypt(
        Span<byte> ciphertext,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        uint counter = 0) => NonceExtension.Xor(ciphertext, plaintext, nonce, NonceSize, key, counter);

    /// <summary>Decrypts from block <paramref name="counter"/> on, into an output of the input's size.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong, or the counter would wrap.</exception>
    public static void Decrypt(
        Span<byte> plaintext,
        ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        uint counter = 0) => NonceExtension.Xor(plaintext, ciphertext, nonce, NonceSize, key, counter);
}
