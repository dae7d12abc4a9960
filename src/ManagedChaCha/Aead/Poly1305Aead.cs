using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>A nonce size as a type, so that two AEADs can share their code.</summary>
internal interface INonce
{
    static abstract int Size { get; }
}

/// <summary>What one Poly1305 AEAD does with arguments that are already checked.</summary>
internal interface IPoly1305Aead
{
    static abstract int NonceSize { get; }

    static abstract void Encrypt(
        Span<byte> ciphertext,
        Span<byte> tag,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData);

    static abstract bool TryDecrypt(
        Span<byte> plaintext,
        ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> tag,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData);
}

/// <summary>The argument rules of every Poly1305 AEAD. The FXChaCha20 package compiles this file too.</summary>
internal static class Poly1305Aead<TAead>
    where TAead : struct, IPoly1305Aead
{
    private const int TagSize = Poly1305.TagSize;

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void Encrypt(
        Span<byte> ciphertext,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData)
    {
        Require.AeadArguments(ciphertext, plaintext, nonce, TAead.NonceSize, key, associatedData);
        Require.Size(ciphertext, (long)plaintext.Length + TagSize);
        TAead.Encrypt(ciphertext[..^TagSize], ciphertext[^TagSize..], plaintext, nonce, key, associatedData);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static void EncryptDetached(
        Span<byte> ciphertext,
        Span<byte> tag,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData)
    {
        Require.AeadArguments(ciphertext, plaintext, nonce, TAead.NonceSize, key, associatedData);
        Require.Size(ciphertext, plaintext.Length);
        Require.Size(tag, TagSize);
        Require.Apart(tag, ciphertext);
        Require.Apart(tag, plaintext);
        Require.Apart(tag, nonce);
        Require.Apart(tag, key);
        Require.Apart(tag, associatedData);
        TAead.Encrypt(ciphertext, tag, plaintext, nonce, key, associatedData);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static bool TryDecrypt(
        Span<byte> plaintext,
        ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData)
    {
        Require.AeadArguments(plaintext, ciphertext, nonce, TAead.NonceSize, key, associatedData);
        if (ciphertext.Length < TagSize)
        {
            plaintext.Clear();
            return false;
        }

        Require.Size(plaintext, ciphertext.Length - TagSize);
        return TAead.TryDecrypt(plaintext, ciphertext[..^TagSize], ciphertext[^TagSize..], nonce, key, associatedData);
    }

    [MethodImpl(MethodImplOptions.AggressiveOptimization)]
    public static bool TryDecryptDetached(
        Span<byte> plaintext,
        ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> tag,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData)
    {
        Require.AeadArguments(plaintext, ciphertext, nonce, TAead.NonceSize, key, associatedData);
        Require.Size(plaintext, ciphertext.Length);
        Require.Size(tag, TagSize);
        Require.Apart(plaintext, tag);
        return TAead.TryDecrypt(plaintext, ciphertext, tag, nonce, key, associatedData);
    }
}
