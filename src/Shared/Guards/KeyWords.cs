namespace Shared;

/// <summary>Keys as people write them: hex between commas, spaces or lines, with # comments.</summary>
internal static class KeyWords
{
    public const int Digits = 64;

    /// <summary>Every word outside the comments, be it a key or not. Lines count from 1.</summary>
    public static IEnumerable<KeyWord> In(string text)
    {
        bool isComment = false;
        for (int at = 0, start = 0, line = 1, digits = 0; at <= text.Length; at++)
        {
            // U+FEFF is the byte order mark, which files that were joined with cat may have on any line.
            char next = at < text.Length ? text[at] : '\n';
            isComment = (isComment || next == '#') && next is not ('\r' or '\n');
            digits += Uri.IsHexDigit(next) ? 1 : 0;
            if (isComment || next is ',' or '\uFEFF' || char.IsWhiteSpace(next))
            {
                if (at > start)
                {
                    yield return new KeyWord(text.AsMemory(start, at - start), line, digits);
                }

                start = at + 1;
                digits = 0;
                line += next is '\r' or '\n' && string.CompareOrdinal(text, at, "\r\n", 0, 2) != 0 ? 1 : 0;
            }
        }
    }
}

internal readonly record struct KeyWord(ReadOnlyMemory<char> Text, int Line, int HexDigits)
{
    public bool IsHex => HexDigits == Text.Length;

    public bool IsKey => IsHex && HexDigits == KeyWords.Digits;
}
