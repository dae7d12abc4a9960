using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>
/// BIP 173 with no limit on length. Secret keys pass through it, so no branch or address depends on the data. The case
/// of the text is that of its prefix.
/// </summary>
internal static class Bech32
{
    private const string Alphabet = "qpzry9x8gf2tvdw0s3jn54khce6mua7l";
    private const string UpperAlphabet = "QPZRY9X8GF2TVDW0S3JN54KHCE6MUA7L";
    private const int ChecksumLength = 6;

    private static ReadOnlySpan<int> Generator => [0x3B6A57B2, 0x26508E6D, 0x1EA119FA, 0x3D4233DD, 0x2A1462B3];

    public static string Encode(string prefix, ReadOnlySpan<byte> data)
    {
        string alphabet = AlphabetFor(prefix);
        int digits = DigitsFor(data.Length), checksum = StartChecksum(prefix);
        Span<char> text = stackalloc char[digits + ChecksumLength];
        for (int i = 0; i < digits; i++)
        {
            (int at, int bit) = Math.DivRem(5 * i, 8);
            int pair = (data[at] << 8) | (at + 1 < data.Length ? data[at + 1] : 0);
            int digit = (pair >> (11 - bit)) & 31;
            text[i] = ToCharacter(digit, alphabet);
            checksum = Step(checksum, digit);
        }

        for (int i = 0; i < ChecksumLength; i++)
        {
            checksum = Step(checksum, 0);
        }

        for (int i = 0; i < ChecksumLength; i++)
        {
            text[^(i + 1)] = ToCharacter(((checksum ^ 1) >> (5 * i)) & 31, alphabet);
        }

        string result = string.Concat(prefix, "1", text);
        CryptographicOperations.ZeroMemory(MemoryMarshal.AsBytes(text));
        return result;
    }

    /// <summary>Whether the text starts with this prefix, in either case, and the separator.</summary>
    public static bool HasPrefix(ReadOnlySpan<char> text, string prefix) =>
        text.StartsWith(prefix + "1", StringComparison.OrdinalIgnoreCase);

    /// <summary>Decodes text that has the prefix, and must hold exactly as many bytes as the output.</summary>
    public static bool TryDecode(Span<byte> output, ReadOnlySpan<char> text, string prefix)
    {
        int digits = DigitsFor(output.Length);
        bool isOneCase = text.StartsWith(prefix.ToUpperInvariant(), StringComparison.Ordinal)
            || text.StartsWith(prefix.ToLowerInvariant(), StringComparison.Ordinal);
        if (!isOneCase || text.Length != prefix.Length + 1 + digits + ChecksumLength)
        {
            return false;
        }

        string alphabet = AlphabetFor(text);
        int checksum = StartChecksum(prefix), wrong = 0, bits = 0;
        for (int i = 0; i < digits + ChecksumLength; i++)
        {
            int digit = ToDigit(text[prefix.Length + 1 + i], alphabet);
            wrong |= digit >> 31;
            checksum = Step(checksum, digit & 31);
            if (i < digits)
            {
                bits = (bits << 5) | (digit & 31);
                (int whole, int spare) = Math.DivRem(5 * (i + 1), 8);
                if (spare < 5)
                {
                    output[whole - 1] = (byte)(bits >> spare);
                    bits &= (1 << spare) - 1;
                }
            }
        }

        // What is left of the bits is padding, which must be zero.
        return (wrong | bits | (checksum ^ 1)) == 0;
    }

    private static int DigitsFor(int bytes) => ((8 * bytes) + 4) / 5;

    private static string AlphabetFor(ReadOnlySpan<char> prefix) => char.IsUpper(prefix[0]) ? UpperAlphabet : Alphabet;

    private static int StartChecksum(string prefix)
    {
        string lower = prefix.ToLowerInvariant();
        int checksum = lower.Aggregate(1, (sum, letter) => Step(sum, letter >> 5));
        return lower.Aggregate(Step(checksum, 0), (sum, letter) => Step(sum, letter & 31));
    }

    private static int Step(int checksum, int digit)
    {
        int next = ((checksum & 0x1FFFFFF) << 5) ^ digit;
        for (int i = 0; i < Generator.Length; i++)
        {
            next ^= Generator[i] & -((checksum >> (25 + i)) & 1);
        }

        return next;
    }

    private static char ToCharacter(int digit, string alphabet)
    {
        int character = 0;
        for (int i = 0; i < alphabet.Length; i++)
        {
            character |= alphabet[i] & OnesIfEqual(i, digit);
        }

        return (char)character;
    }

    /// <returns>The character's value, or -1.</returns>
    private static int ToDigit(char character, string alphabet)
    {
        int digit = -1;
        for (int i = 0; i < alphabet.Length; i++)
        {
            digit += (i + 1) & OnesIfEqual(alphabet[i], character);
        }

        return digit;
    }

    private static int OnesIfEqual(int a, int b) => ((a ^ b) - 1) >> 31;
}
