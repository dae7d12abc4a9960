using System.Text.RegularExpressions;

namespace Shared;

/// <summary>Makes text that may quote a user's words fit for a terminal or a log.</summary>
internal static partial class SafeText
{
    /// <summary>One line, with control characters spelled out and without anything shaped like a key.</summary>
    public static string Message(string text) => Escape(KeyShape().Replace(text, "[hidden: it looks like a key]"));

    /// <summary>Spells out the control characters, other than those that are <paramref name="kept"/>.</summary>
    public static string Escape(IEnumerable<char> text, string kept = "") =>
        string.Concat(text.Select(c => char.IsControl(c) && !kept.Contains(c) ? $"\\x{(int)c:x2}" : c.ToString()));

    // A key has 64 digits, and one that lost a few is still a secret. A SHA-1 or a GUID in a file's name is shorter.
    [GeneratedRegex("[0-9A-Fa-f]{41,}|(?:[0-9A-Fa-f]{2}[ :-]){20,}[0-9A-Fa-f]{2}|(?i:AGE-SECRET-KEY-[0-9A-Z-]{8,})"
        + "|-----BEGIN [A-Z ]*PRIVATE KEY[^']*")]
    private static partial Regex KeyShape();
}
