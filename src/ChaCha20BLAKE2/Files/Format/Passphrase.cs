using System.Buffers;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using System.Text;
using Sodium;

namespace ChaCha20BLAKE2;

/// <summary>From a passphrase to a key.</summary>
internal static class Passphrase
{
    /// <summary>The passphrase in NFC as UTF-8, which is the same bytes on whichever system it was typed.</summary>
    public static PinnedSecret Encode(ReadOnlySpan<char> passphrase)
    {
        if (passphrase.IsEmpty)
        {
            throw new ArgumentException("The passphrase is empty.", nameof(passphrase));
        }

        if (Ascii.IsValid(passphrase))
        {
            return ToUtf8(passphrase);
        }

        RequireValidUnicode(passphrase);
        RequireNormalization();
        char[] normal = GC.AllocateArray<char>(passphrase.GetNormalizedLength(), pinned: true);
        try
        {
            return passphrase.TryNormalize(normal, out int length)
                ? ToUtf8(normal.AsSpan(0, length))
                : throw new InvalidOperationException("The passphrase outgrew the length that .NET gave for it.");
        }
        finally
        {
            CryptographicOperations.ZeroMemory(MemoryMarshal.AsBytes(normal.AsSpan()));
        }
    }

    /// <summary>Argon2id 1.3, with one lane.</summary>
    public static void Stretch(Span<byte> key, ReadOnlySpan<byte> encoded, ReadOnlySpan<byte> salt, Argon2Cost cost)
    {
        byte[] copy = GC.AllocateArray<byte>(encoded.Length, pinned: true);
        try
        {
            encoded.CopyTo(copy);
            Argon2id(key, copy, salt.ToArray(), cost);
        }
        catch (OutOfMemoryException exception)
        {
            throw new InsufficientMemoryException(
                $"There is not enough memory for Argon2id, which needs {cost.MemoryMiB} MiB here.", exception);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(copy);
        }
    }

    // Not inlined, so that only a passphrase loads Sodium.Core.
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Argon2id(Span<byte> key, byte[] encoded, byte[] salt, Argon2Cost cost)
    {
        byte[] result = PasswordHash.ArgonHashBinary(
            encoded, salt, cost.Passes, cost.MemoryMiB << 20, key.Length, PasswordHash.ArgonAlgorithm.Argon_2ID13);
        result.CopyTo(key);
        CryptographicOperations.ZeroMemory(result);
    }

    private static PinnedSecret ToUtf8(ReadOnlySpan<char> text)
    {
        var bytes = new PinnedSecret(Encoding.UTF8.GetByteCount(text), nameof(FileSecret));
        using SecretLease lease = bytes.Lease();
        Encoding.UTF8.GetBytes(text, lease.Bytes);
        return bytes;
    }

    private static void RequireValidUnicode(ReadOnlySpan<char> passphrase)
    {
        for (int used; !passphrase.IsEmpty; passphrase = passphrase[used..])
        {
            // .NET cannot normalize U+FFFE, which is a BOM read in the wrong byte order.
            if (Rune.DecodeFromUtf16(passphrase, out Rune rune, out used) != OperationStatus.Done
                || rune.Value == 0xFFFE)
            {
                throw new ArgumentException("The passphrase is not valid Unicode.", nameof(passphrase));
            }
        }
    }

    private static void RequireNormalization()
    {
        if ("e\u0301".Normalize() != "\u00E9")
        {
            // Where no passphrase can work, as in a browser, that is the cause to name.
            Libsodium.EnsureLoaded();
            throw new PlatformNotSupportedException(
                "A passphrase that is not ASCII needs Unicode normalization, which .NET skips in invariant " +
                "globalization mode, so it could give another key than elsewhere. Install ICU, and turn " +
                "InvariantGlobalization (DOTNET_SYSTEM_GLOBALIZATION_INVARIANT) off.");
        }
    }
}
