using System.Security.Cryptography;

namespace ChaCha20BLAKE2;

/// <summary>Turns a text of <see cref="KeyWords"/>, and nothing else, into keys.</summary>
internal static class KeyText
{
    private const int KeySize = Construction.KeySize, Digits = KeyWords.Digits;

    /// <summary>Returns the keys, one after another. Its errors quote nothing of the text.</summary>
    /// <param name="text">The keys.</param>
    /// <param name="what">What the user calls the text, such as "key ring".</param>
    /// <param name="ownerName">The public type that will hold the keys.</param>
    public static Secret Parse(string text, string what, string ownerName)
    {
        KeyWord[] words = [.. KeyWords.In(text)];
        if (words.Length == 0)
        {
            throw new FormatException($"The {what} has no key. A key is {Digits} hex digits.");
        }

        if (Array.FindIndex(words, word => !word.IsKey) is >= 0 and int bad)
        {
            throw new FormatException(
                $"Key {bad + 1} of the {what}, on line {words[bad].Line}, must be {Digits} hex digits, but has "
                + (words[bad].IsHex ? $"{words[bad].HexDigits}." : "other characters. A comment starts with #."));
        }

        var keys = new PinnedSecret(words.Length * KeySize, ownerName);
        using SecretLease lease = keys.Lease();
        for (int i = 0; i < words.Length; i++)
        {
            byte[] key = Convert.FromHexString(words[i].Text.Span);
            key.CopyTo(lease.Bytes[(i * KeySize)..]);
            CryptographicOperations.ZeroMemory(key);
        }

        return keys;
    }
}
