using FXChaCha20DotNet;
using ManagedChaCha;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

/// <summary>A stream cipher that <c>raw</c> offers. Encryption and decryption are one operation.</summary>
internal sealed record RawCipher(string Name, int NonceSize, ulong LastCounter, RawCipher.XorCall Xor)
{
    private const int BufferSize = 1024 * ChaCha20.BlockSize;

    public delegate void XorCall(Span<byte> bytes, byte[] nonce, byte[] key, ulong counter);

    public static RawCipher Named(string name) => name.ToLowerInvariant() switch
    {
        "chacha20" => new("ChaCha20", ChaCha20.NonceSize, uint.MaxValue, (bytes, nonce, key, counter) =>
            ChaCha20.Encrypt(bytes, bytes, nonce, key, (uint)counter)),
        "xchacha20" => new("XChaCha20", XChaCha20.NonceSize, ulong.MaxValue, (bytes, nonce, key, counter) =>
            XChaCha20.Encrypt(bytes, bytes, nonce, key, counter)),
        "fx" => new("FXChaCha20", FXChaCha20.NonceSize, uint.MaxValue, (bytes, nonce, key, counter) =>
            FXChaCha20.Encrypt(bytes, bytes, nonce, key, (uint)counter)),
        "fxx" => new("FXXChaCha20", FXXChaCha20.NonceSize, uint.MaxValue, (bytes, nonce, key, counter) =>
            FXXChaCha20.Encrypt(bytes, bytes, nonce, key, (uint)counter)),
        _ => throw new UsageException($"--cipher takes chacha20, xchacha20, fx or fxx, not '{name}'."),
    };

    /// <summary>Runs the cipher over a source of any length, and hands on each piece of the result.</summary>
    public void Apply(Stream source, Action<ReadOnlySpan<byte>> write, byte[] nonce, byte[] key, ulong counter)
    {
        // Only the last piece is short, so each one starts on a block.
        byte[] buffer = new byte[BufferSize];
        UInt128 block = counter;
        while (source.ReadAtLeast(buffer, BufferSize, throwOnEndOfStream: false) is > 0 and int length)
        {
            UInt128 next = block + (uint)((length + ChaCha20.BlockSize - 1) / ChaCha20.BlockSize);
            if (next - 1 > LastCounter)
            {
                throw new UsageException(
                    $"The input is too long: from {counter}, the counter would pass its last value, {LastCounter}.");
            }

            Xor(buffer.AsSpan(0, length), nonce, key, (ulong)block);
            write(buffer.AsSpan(0, length));
            if (length < BufferSize)
            {
                // A terminal would go on reading after its end of input.
                return;
            }

            block = next;
        }
    }
}
