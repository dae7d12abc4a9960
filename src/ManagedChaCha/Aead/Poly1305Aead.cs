using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>The argument rules of the Poly1305 AEADs. The size of the nonce names the variant.</summary>
internal static class Poly1305Aead
{
    private const int TagSize = Poly1305.TagSize;

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void Encrypt(
        Span<byte> ciphertext,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        int nonceSize,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData)
    {
        Require.AeadArguments(ciphertext, plaintext, nonce, nonceSize, key, associatedData);
        Require.Size(ciphertext, (long)plaintext.Length + TagSize);
        new PacketAead(ciphertext[..^TagSize], plaintext, nonce, key, associatedData).Encrypt(ciphertext[^TagSize..]);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void EncryptDetached(
        Span<byte> ciphertext,
        Span<byte> tag,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        int nonceSize,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData)
    {
        Require.AeadArguments(ciphertext, plaintext, nonce, nonceSize, key, associatedData);
        Require.Size(ciphertext, plaintext.Length);
        Require.Size(tag, TagSize);
        Require.Apart(tag, ciphertext);
        Require.Apart(tag, plaintext);
        Require.Apart(tag, nonce);
        Require.Apart(tag, key);
        Require.Apart(tag, associatedData);
        new PacketAead(ciphertext, plaintext, nonce, key, associatedData).Encrypt(tag);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static bool TryDecrypt(
        Span<byte> plaintext,
        ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> nonce,
        int nonceSize,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData)
    {
        Require.AeadArguments(plaintext, ciphertext, nonce, nonceSize, key, associatedData);
        if (ciphertext.Length < TagSize)
        {
            plaintext.Clear();
            return false;
        }

        Require.Size(plaintext, ciphertext.Length - TagSize);
        return new PacketAead(plaintext, ciphertext[..^TagSize], nonce, key, associatedData)
            .TryDecrypt(ciphertext[^TagSize..]);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static bool TryDecryptDetached(
        Span<byte> plaintext,
        ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> tag,
        ReadOnlySpan<byte> nonce,
        int nonceSize,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData)
    {
        Require.AeadArguments(plaintext, ciphertext, nonce, nonceSize, key, associatedData);
        Require.Size(plaintext, ciphertext.Length);
        Require.Size(tag, TagSize);
        Require.Apart(plaintext, tag);
        return new PacketAead(plaintext, ciphertext, nonce, key, associatedData).TryDecrypt(tag);
    }
}
