using System.Runtime.InteropServices;

namespace TestKit;

/// <summary>The libsodium that Sodium.Core brings, for what that package has no method: counters, for one.</summary>
internal static unsafe partial class NativeSodium
{
    private const string Library = "libsodium";

    static NativeSodium() => Sodium.SodiumCore.Init();

    [LibraryImport(Library, EntryPoint = "crypto_stream_chacha20_xor_ic")]
    public static partial int OriginalXor(
        Span<byte> output, ReadOnlySpan<byte> input, long length, byte[] nonce, ulong counter, byte[] key);

    [LibraryImport(Library, EntryPoint = "crypto_stream_chacha20_ietf_xor_ic")]
    public static partial int IetfXor(
        Span<byte> output, ReadOnlySpan<byte> input, long length, byte[] nonce, uint counter, byte[] key);

    [LibraryImport(Library, EntryPoint = "crypto_stream_xchacha20_xor_ic")]
    public static partial int ExtendedXor(
        Span<byte> output, ReadOnlySpan<byte> input, long length, byte[] nonce, ulong counter, byte[] key);

    [LibraryImport(Library, EntryPoint = "crypto_core_hchacha20")]
    public static partial int HChaCha20(Span<byte> subkey, byte[] nonce, byte[] key, void* constants);

    [LibraryImport(Library, EntryPoint = "crypto_generichash_blake2b")]
    public static partial int Blake2b(
        Span<byte> hash, nint size, ReadOnlySpan<byte> message, long length, byte[] key, nint keySize);

    [LibraryImport(Library, EntryPoint = "crypto_onetimeauth_poly1305")]
    public static partial int Poly1305(Span<byte> tag, ReadOnlySpan<byte> message, long length, byte[] key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_chacha20poly1305_ietf_encrypt")]
    public static partial int IetfEncrypt(
        Span<byte> output, out long written, byte[] input, long length, byte[] ad, long adLength, void* unused,
        byte[] nonce, byte[] key);

    [LibraryImport(Library, EntryPoint = "crypto_aead_xchacha20poly1305_ietf_encrypt")]
    public static partial int ExtendedEncrypt(
        Span<byte> output, out long written, byte[] input, long length, byte[] ad, long adLength, void* unused,
        byte[] nonce, byte[] key);

    [LibraryImport(Library, EntryPoint = "sodium_malloc")]
    public static partial byte* Allocate(nint size);

    [LibraryImport(Library, EntryPoint = "sodium_free")]
    public static partial void Free(byte* address);
}
