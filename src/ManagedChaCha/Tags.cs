using System.Security.Cryptography;

namespace ManagedChaCha;

/// <summary>The one place where tags are compared. The other packages compile this file too.</summary>
internal static class Tags
{
    /// <summary>
    /// Compares in constant time, and wipes the right tag, with which a failed message could be forged.
    /// </summary>
    public static bool MatchAndWipe(Span<byte> expected, ReadOnlySpan<byte> given)
    {
        bool equal = CryptographicOperations.FixedTimeEquals(expected, given);
        CryptographicOperations.ZeroMemory(expected);
        return equal;
    }
}
