using System.Security.Cryptography;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>System.Security.Cryptography, which calls the operating system: OpenSSL on Linux.</summary>
internal static class DotNetPeer
{
    private const int TagSize = 16;

    public static Contender ChaCha20Poly1305
    {
        get
        {
            ChaCha20Poly1305? aead = System.Security.Cryptography.ChaCha20Poly1305.IsSupported ? new(Key) : null;
            Contender contender = Contender.Aead(
                "ChaCha20-Poly1305",
                ".NET",
                TagSize,
                (output, input) => aead!.Encrypt(Nonce12, input, Body(output), Tag(output), AssociatedData),
                (output, input) => aead!.Decrypt(Nonce12, Body(input), Tag(input), output, AssociatedData));
            return contender with { IsPresent = aead is not null };
        }
    }

    public static Contender AesGcm
    {
        get
        {
            AesGcm? aes = System.Security.Cryptography.AesGcm.IsSupported ? new(Key, TagSize) : null;
            Contender contender = Contender.Aead(
                "AES-256-GCM",
                ".NET",
                TagSize,
                (output, input) => aes!.Encrypt(Nonce12, input, Body(output), Tag(output), AssociatedData),
                (output, input) => aes!.Decrypt(Nonce12, Body(input), Tag(input), output, AssociatedData));
            return contender with { IsPresent = aes is not null };
        }
    }

    private static Span<byte> Body(byte[] message) => message.AsSpan(..^TagSize);

    private static Span<byte> Tag(byte[] message) => message.AsSpan(^TagSize..);
}
