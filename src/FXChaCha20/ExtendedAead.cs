using System.Security.Cryptography;
using ManagedChaCha;

namespace FXChaCha20DotNet;

internal readonly struct FxNonce : INonce
{
    public static int Size => FXChaCha20.NonceSize;
}

internal readonly struct FxxNonce : INonce
{
    public static int Size => FXXChaCha20.NonceSize;
}

/// <summary>The AEAD of RFC 8439 under an FX or FXX subkey. The arguments are checked, so nothing throws.</summary>
internal readonly struct ExtendedAead<TNonce> : IPoly1305Aead
    where TNonce : struct, INonce
{
    public static int NonceSize => TNonce.Size;

    public static void Encrypt(
        Span<byte> ciphertext,
        Span<byte> tag,
        ReadOnlySpan<byte> plaintext,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData)
    {
        Span<byte> subkey = stackalloc byte[ChaCha20.KeySize];
        nonce = NonceExtension.DeriveSubkey(subkey, nonce, key);
        IetfChaCha20Poly1305.EncryptDetached(ciphertext, tag, plaintext, nonce, subkey, associatedData);
        CryptographicOperations.ZeroMemory(subkey);
    }

    public static bool TryDecrypt(
        Span<byte> plaintext,
        ReadOnlySpan<byte> ciphertext,
        ReadOnlySpan<byte> tag,
        ReadOnlySpan<byte> nonce,
        ReadOnlySpan<byte> key,
        ReadOnlySpan<byte> associatedData)
    {
        Span<byte> subkey = stackalloc byte[ChaCha20.KeySize];
        nonce = NonceExtension.DeriveSubkey(subkey, nonce, key);
        bool authentic =
            IetfChaCha20Poly1305.TryDecryptDetached(plaintext, ciphertext, tag, nonce, subkey, associatedData);
        CryptographicOperations.ZeroMemory(subkey);
        return authentic;
    }
}
