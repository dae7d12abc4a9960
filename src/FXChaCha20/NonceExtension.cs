using System.Buffers.Binary;
using System.Runtime.CompilerServices;
using System.Security.Cryptography;
using ManagedChaCha;

namespace FXChaCha20DotNet;

/// <summary>
/// FX and FXX: the last 12 bytes of the nonce go to RFC 8439, and the bytes before them choose its key from the
/// keystream of the caller's key.
/// </summary>
internal static class NonceExtension
{
    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void Xor(
        Span<byte> output,
        ReadOnlySpan<byte> input,
        ReadOnlySpan<byte> nonce,
        int nonceSize,
        ReadOnlySpan<byte> key,
        uint counter,
        [CallerArgumentExpression(nameof(output))] string outputName = "",
        [CallerArgumentExpression(nameof(input))] string inputName = "")
    {
        Require.CipherArguments(output, input, nonce, nonceSize, key, outputName, inputName);
        Span<byte> subkey = stackalloc byte[ChaCha20.KeySize];
        try
        {
            ChaCha20.Encrypt(output, input, DeriveSubkey(subkey, nonce, key), subkey, counter);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(subkey);
        }
    }

    /// <summary>Writes the subkey, and returns the part of the nonce that goes with it.</summary>
    [MethodImpl(MethodImplOptions.AggressiveInlining)]
    public static ReadOnlySpan<byte> DeriveSubkey(
        scoped Span<byte> subkey, ReadOnlySpan<byte> nonce, scoped ReadOnlySpan<byte> key)
    {
        // FXX has four more bytes in front, which name the block.
        uint block = nonce.Length == FXXChaCha20.NonceSize ? BinaryPrimitives.ReadUInt32LittleEndian(nonce) : 0;
        subkey.Clear();
        ChaCha20.Encrypt(subkey, subkey, nonce[^(2 * ChaCha20.NonceSize)..^ChaCha20.NonceSize], key, block);
        return nonce[^ChaCha20.NonceSize..];
    }
}
