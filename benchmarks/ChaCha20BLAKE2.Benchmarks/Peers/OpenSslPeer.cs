using System.Runtime.InteropServices;
using System.Security.Cryptography;
using static Benchmarks.Inputs;
using In = System.ReadOnlySpan<byte>;
using Out = System.Span<byte>;

namespace Benchmarks;

/// <summary>The system's OpenSSL 3, through EVP. A call with no key sets only the nonce.</summary>
internal static partial class OpenSslPeer
{
    private const string Name = "OpenSSL", Library = "libcrypto.so.3";
    private const int TagSize = 16, GetTag = 0x10, SetTag = 0x11;

    private static readonly byte[] s_counterAndNonce = [0, 0, 0, 0, .. Nonce12];

    public static bool IsPresent { get; } = NativeLibrary.TryLoad(Library, out _);

    public static string Version => IsPresent ? Marshal.PtrToStringUTF8(OpenSSL_version(0))! : "absent";

    public static Contender ChaCha20
    {
        get
        {
            nint context = NewCipher("ChaCha20");
            return IfPresent(Contender.Cipher("ChaCha20", Name, (o, i) => Xor(context, o, i, key: default)));
        }
    }

    public static Contender ChaCha20Poly1305
    {
        get
        {
            nint context = NewCipher("ChaCha20-Poly1305");
            return IfPresent(Contender.Aead(
                "ChaCha20-Poly1305",
                Name,
                TagSize,
                (output, input) => Seal(context, output, input, key: default),
                (output, input) =>
                {
                    Crypt(context, output, input.AsSpan(..^TagSize), key: default, encrypt: 0);
                    Check(EVP_CIPHER_CTX_ctrl(context, SetTag, TagSize, input.AsSpan(^TagSize..)));
                    Check(EVP_CipherFinal_ex(context, output, out _));
                }));
        }
    }

    public static Contender Poly1305
    {
        get
        {
            nint context = IsPresent ? EVP_MAC_CTX_new(EVP_MAC_fetch(0, "POLY1305", 0)) : 0;
            return IfPresent(Contender.Hash("Poly1305", Name, TagSize, (tag, input) =>
            {
                Check(EVP_MAC_init(context, Key, Key.Length, 0));
                Check(EVP_MAC_update(context, input, input.Length));
                Check(EVP_MAC_final(context, tag, out _, TagSize));
            }));
        }
    }

    public static Contender BLAKE2b
    {
        get
        {
            nint context = IsPresent ? EVP_MD_CTX_new() : 0;
            nint digest = IsPresent ? EVP_MD_fetch(0, "BLAKE2B-512", 0) : 0;
            return IfPresent(Contender.Hash("BLAKE2b", Name, 64, (hash, input) =>
            {
                Check(EVP_DigestInit_ex(context, digest, 0));
                Check(EVP_DigestUpdate(context, input, input.Length));
                Check(EVP_DigestFinal_ex(context, hash, out _));
            }));
        }
    }

    /// <summary>ChaCha20 under a new key for each call.</summary>
    public static Action<Out, In, In> RekeyedChaCha20()
    {
        nint context = NewCipher("ChaCha20");
        return (output, input, key) => Xor(context, output, input, key);
    }

    /// <summary>ChaCha20-Poly1305's encryption under a new key for each call.</summary>
    public static Action<Out, In, In> RekeyedChaCha20Poly1305()
    {
        nint context = NewCipher("ChaCha20-Poly1305");
        return (output, input, key) => Seal(context, output, input, key);
    }

    private static Contender IfPresent(Contender contender) => contender with { IsPresent = IsPresent };

    private static nint NewCipher(string name)
    {
        if (!IsPresent)
        {
            return 0;
        }

        nint context = EVP_CIPHER_CTX_new();
        Check(EVP_CipherInit_ex(context, EVP_CIPHER_fetch(0, name, 0), 0, Key, default, encrypt: 1));
        return context;
    }

    private static void Xor(nint context, Out output, In input, In key)
    {
        Check(EVP_CipherInit_ex(context, 0, 0, key, s_counterAndNonce, encrypt: 1));
        Check(EVP_CipherUpdate(context, output, out _, input, input.Length));
    }

    private static void Seal(nint context, Out output, In input, In key)
    {
        Crypt(context, output, input, key, encrypt: 1);
        Check(EVP_CipherFinal_ex(context, output, out _));
        Check(EVP_CIPHER_CTX_ctrl(context, GetTag, TagSize, output[^TagSize..]));
    }

    private static void Crypt(nint context, Out output, In input, In key, int encrypt)
    {
        Check(EVP_CipherInit_ex(context, 0, 0, key, Nonce12, encrypt));
        Check(EVP_CipherUpdate(context, default, out _, AssociatedData, AssociatedData.Length));
        Check(EVP_CipherUpdate(context, output, out _, input, input.Length));
    }

    private static void Check(int result)
    {
        if (result != 1)
        {
            throw new CryptographicException("An OpenSSL call failed.");
        }
    }

    [LibraryImport(Library)]
    private static partial nint OpenSSL_version(int type);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    private static partial nint EVP_CIPHER_fetch(nint library, string name, nint properties);

    [LibraryImport(Library)]
    private static partial nint EVP_CIPHER_CTX_new();

    [LibraryImport(Library)]
    private static partial int EVP_CIPHER_CTX_ctrl(nint context, int command, int size, Out data);

    [LibraryImport(Library)]
    private static partial int EVP_CipherInit_ex(nint context, nint cipher, nint engine, In key, In iv, int encrypt);

    [LibraryImport(Library)]
    private static partial int EVP_CipherUpdate(nint context, Out output, out int written, In input, int size);

    [LibraryImport(Library)]
    private static partial int EVP_CipherFinal_ex(nint context, Out output, out int written);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    private static partial nint EVP_MAC_fetch(nint library, string name, nint properties);

    [LibraryImport(Library)]
    private static partial nint EVP_MAC_CTX_new(nint mac);

    [LibraryImport(Library)]
    private static partial int EVP_MAC_init(nint context, In key, nint keySize, nint parameters);

    [LibraryImport(Library)]
    private static partial int EVP_MAC_update(nint context, In input, nint size);

    [LibraryImport(Library)]
    private static partial int EVP_MAC_final(nint context, Out tag, out nint written, nint size);

    [LibraryImport(Library, StringMarshalling = StringMarshalling.Utf8)]
    private static partial nint EVP_MD_fetch(nint library, string name, nint properties);

    [LibraryImport(Library)]
    private static partial nint EVP_MD_CTX_new();

    [LibraryImport(Library)]
    private static partial int EVP_DigestInit_ex(nint context, nint digest, nint engine);

    [LibraryImport(Library)]
    private static partial int EVP_DigestUpdate(nint context, In input, nint size);

    [LibraryImport(Library)]
    private static partial int EVP_DigestFinal_ex(nint context, Out hash, out int written);
}
