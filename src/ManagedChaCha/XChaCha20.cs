namespace ManagedChaCha;

/// <summary>ChaCha20 with a long nonce and a 64-bit counter, as in libsodium. It authenticates nothing.</summary>
/// <remarks>Never use a nonce twice with one key. It is long enough to draw at random.</remarks>
public static class XChaCha20
{
    /// <summary>The size of a key in bytes.</summary>
    public const int KeySize = 32;

    /// <summary>The size of a nonce in bytes.</summary>
    public const int NonceSize = 24;

    /// <summary>The bytes of keystream for each value of the counter.</summary>
    public const int BlockSize = ChaChaState.BlockSize;

    /// <summary>Encrypts from block <paramref name="counter"/> on, into an output of the input's size.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong, or the counter would wrap.</exception>
    public static void Encrypt(
        Span<byte> ciphertext,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ulong counter = 0) => StreamCipher.Xor(ciphertext, plaintext, nonce, NonceSize, key, counter);

    /// <summary>Decrypts from block <paramref name="counter"/> on, into an output of the input's size.</summary>
    /// <exception cref="ArgumentOutOfRangeException">A size is wrong, or the counter would wrap.</exception>
    public static void Decrypt(
        Span<byte> plaintext,
        ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ulong counter = 0) => StreamCipher.Xor(plaintext, ciphertext, nonce, NonceSize, key, counter);

    /// <summary>Starts a seekable keystream whose position 0 is block <paramref name="counter"/>.</summary>
    public static IncrementalChaCha20 CreateIncremental(
        ReadOnlySpan<byte> nonce, ReadOnlySpan<byte> key, ulong counter = 0) => new(nonce, NonceSize, key, counter);
}
