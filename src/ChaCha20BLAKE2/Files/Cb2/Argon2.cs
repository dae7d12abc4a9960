using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Security.Cryptography;
using System.Text;
using Sodium;

namespace ChaCha20BLAKE2;

/// <summary>Argon2id 1.3 with one lane, over a passphrase in NFC, which is the same wherever it was typed.</summary>
internal static class Argon2
{
    // Not inlined, so that only a passphrase loads Sodium.Core.
    [MethodImpl(MethodImplOptions.NoInlining)]
    public static PinnedSecret Stretch(PinnedSecret passphrase, Cb2Header header)
    {
        using SecretLease typed = passphrase.Lease();
        using PinnedArray normal = Normalize(typed.Bytes);
        try
        {
            byte[] stretched = PasswordHash.ArgonHashBinary(
                normal.Bytes,
                header.Salt.ToArray(),
                header.Cost.Passes,
                header.Cost.MemoryMiB << 20,
                Cb2FileKey.SecretSize,
                PasswordHash.ArgonAlgorithm.Argon_2ID13);
            var secret = PinnedSecret.CopyOf(stretched, nameof(FileSecret));
            CryptographicOperations.ZeroMemory(stretched);
            return secret;
        }
        catch (OutOfMemoryException exception)
        {
            throw new InsufficientMemoryException(
                $"There is not enough memory for Argon2id, which needs {header.Cost.MemoryMiB} MiB here.", exception);
        }
    }

    private static PinnedArray Normalize(ReadOnlySpan<byte> utf8)
    {
        if (!Ascii.IsValid(utf8) && "e\u0301".Normalize() != "\u00E9")
        {
            throw new PlatformNotSupportedException(
                "A .cb2 passphrase that is not ASCII needs Unicode normalization, which .NET skips in invariant " +
                "globalization mode, so it could give another key than elsewhere. Install ICU, and turn " +
                "InvariantGlobalization (DOTNET_SYSTEM_GLOBALIZATION_INVARIANT) off.");
        }

        using var typedBytes = new PinnedArray(sizeof(char) * Encoding.UTF8.GetCharCount(utf8));
        Span<char> typed = MemoryMarshal.Cast<byte, char>(typedBytes.Bytes.AsSpan());
        Encoding.UTF8.GetChars(utf8, typed);

        using var normalBytes = new PinnedArray(sizeof(char) * ((ReadOnlySpan<char>)typed).GetNormalizedLength());
        Span<char> normal = MemoryMarshal.Cast<byte, char>(normalBytes.Bytes.AsSpan());
        if (!((ReadOnlySpan<char>)typed).TryNormalize(normal, out int length))
        {
            throw new InvalidOperationException("The passphrase outgrew the length that .NET gave for it.");
        }

        var result = new PinnedArray(Encoding.UTF8.GetByteCount(normal[..length]));
        Encoding.UTF8.GetBytes(normal[..length], result.Bytes);
        return result;
    }
}
