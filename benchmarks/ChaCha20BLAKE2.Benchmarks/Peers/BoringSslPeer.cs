using System.Runtime.InteropServices;
using System.Security.Cryptography;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>BoringSSL, from Debian's android-libboringssl, through a keyed EVP_AEAD context.</summary>
internal static unsafe partial class BoringSslPeer
{
    private const string Name = "BoringSSL", Library = "/usr/lib/x86_64-linux-gnu/android/libcrypto.so.0";
    private const int TagSize = 16;

    public static bool IsPresent { get; } = NativeLibrary.TryLoad(Library, out _);

    public static Contender ChaCha20Poly1305
    {
        get
        {
            nint context = IsPresent ? EVP_AEAD_CTX_new(EVP_aead_chacha20_poly1305(), Key, Key.Length, TagSize) : 0;
            Contender contender = Contender.Aead(
                "ChaCha20-Poly1305",
                Name,
                TagSize,
                (output, input) => Crypt(context, output, input, Direction.Encrypt),
                (output, input) => Crypt(context, output, input, Direction.Decrypt));
            return contender with { IsPresent = IsPresent };
        }
    }

    private static void Crypt(nint context, byte[] output, byte[] input, Direction direction)
    {
        nint written;
        fixed (byte* to = output, from = input, nonce = Nonce12, ad = AssociatedData)
        {
            int result = direction == Direction.Encrypt
                ? EVP_AEAD_CTX_seal(
                    context, to, &written, output.Length, nonce, 12, from, input.Length, ad, AssociatedData.Length)
                : EVP_AEAD_CTX_open(
                    context, to, &written, output.Length, nonce, 12, from, input.Length, ad, AssociatedData.Length);
            if (result != 1)
            {
                throw new CryptographicException("BoringSSL refused the message.");
            }
        }
    }

    [LibraryImport(Library)]
    private static partial nint EVP_aead_chacha20_poly1305();

    [LibraryImport(Library)]
    private static partial nint EVP_AEAD_CTX_new(nint aead, ReadOnlySpan<byte> key, nint keySize, nint tagSize);

    // With no GC transition, a call costs what it costs a C program.
    [LibraryImport(Library), SuppressGCTransition]
    private static partial int EVP_AEAD_CTX_seal(
        nint context, byte* output, nint* written, nint room, byte* nonce, nint nonceSize, byte* input, nint size,
        byte* ad, nint adSize);

    [LibraryImport(Library), SuppressGCTransition]
    private static partial int EVP_AEAD_CTX_open(
        nint context, byte* output, nint* written, nint room, byte* nonce, nint nonceSize, byte* input, nint size,
        byte* ad, nint adSize);
}
