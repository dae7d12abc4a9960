using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>
/// What age takes from libsodium, once <see cref="Libsodium.EnsureLoaded"/> has run. Each returns 0 for success, which
/// Sodium.Core's own wrappers do not all check. libsodium takes the sizes of the buffers on trust.
/// </summary>
internal static partial class AgeSodium
{
    private const string Library = "libsodium";

    /// <summary>For the calls that no input makes fail.</summary>
    public static void Check(int result)
    {
        if (result != 0)
        {
            throw new CryptographicException();
        }
    }

    /// <summary>Fails if the result is zero, as for a point of low order.</summary>
    [LibraryImport(Library, EntryPoint = "crypto_scalarmult_curve25519")]
    public static partial int X25519(Span<byte> result, ReadOnlySpan<byte> scalar, ReadOnlySpan<byte> point);

    [LibraryImport(Library, EntryPoint = "crypto_scalarmult_curve25519_base")]
    public static partial int X25519OfBase(Span<byte> result, ReadOnlySpan<byte> scalar);

    /// <summary>Fails for a point of low order, or one outside the main subgroup.</summary>
    [LibraryImport(Library, EntryPoint = "crypto_sign_ed25519_pk_to_curve25519")]
    public static partial int PublicToX25519(Span<byte> point, ReadOnlySpan<byte> publicKey);

    [LibraryImport(Library, EntryPoint = "crypto_sign_ed25519_sk_to_curve25519")]
    public static partial int SecretToX25519(Span<byte> scalar, ReadOnlySpan<byte> secretKey);

    [LibraryImport(Library, EntryPoint = "sodium_base642bin")]
    public static partial int DecodeBase64(
        Span<byte> output,
        nuint capacity,
        ReadOnlySpan<byte> text,
        nuint textLength,
        ReadOnlySpan<byte> ignored,
        out nuint length,
        nint end,
        int variant);

    [LibraryImport(Library, EntryPoint = "crypto_kem_xwing_seed_keypair")]
    public static partial int XWingKeyPair(Span<byte> publicKey, Span<byte> secretKey, ReadOnlySpan<byte> seed);

    [LibraryImport(Library, EntryPoint = "crypto_kem_xwing_enc_deterministic")]
    public static partial int XWingEncapsulate(
        Span<byte> encapsulated, Span<byte> shared, ReadOnlySpan<byte> publicKey, ReadOnlySpan<byte> randomness);

    [LibraryImport(Library, EntryPoint = "crypto_kem_xwing_dec")]
    public static partial int XWingDecapsulate(
        Span<byte> shared, ReadOnlySpan<byte> encapsulated, ReadOnlySpan<byte> secretKey);

    [LibraryImport(Library, EntryPoint = "crypto_pwhash_scryptsalsa208sha256_ll")]
    public static partial int Scrypt(
        ReadOnlySpan<byte> passphrase,
        nuint passphraseLength,
        ReadOnlySpan<byte> salt,
        nuint saltLength,
        ulong n,
        uint r,
        uint p,
        Span<byte> key,
        nuint keyLength);
}
