using System.Buffers;

namespace ChaCha20BLAKE2;

/// <summary>One key in a text: a line that is not blank or a comment, or the lines of an SSH private key.</summary>
/// <param name="Whole">All of it, without the spaces around it.</param>
/// <param name="Where">What a message calls it, such as "line 3 of the recipient". None repeats its text.</param>
internal readonly record struct KeyLine(ReadOnlyMemory<char> Whole, string Where)
{
    private static readonly SearchValues<char> LineEnds = SearchValues.Create("\r\n\f\u0085\u2028\u2029");

    /// <summary>Without a comment after it.</summary>
    public ReadOnlySpan<char> Key => Whole.Span[..(Whole.Span.IndexOf('#') is >= 0 and int at ? at : ^0)].TrimEnd();

    /// <summary>The keys in texts of recipients or of identities, as <paramref name="what"/> says.</summary>
    public static IEnumerable<KeyLine> In(string[] texts, string what)
    {
        if (texts.Length == 0)
        {
            throw new FormatException($"No {what} was given.");
        }

        return texts.SelectMany((text, i) =>
        {
            ArgumentNullException.ThrowIfNull(text, what);
            return In(text, texts.Length > 1 ? $"{what} {i + 1}" : $"the {what}");
        });
    }

    /// <summary>Whether it starts in one of these ways, in any case.</summary>
    public bool Starts(params string[] ways)
    {
        ReadOnlyMemory<char> text = Whole;
        return ways.Any(way => text.Span.StartsWith(way, StringComparison.OrdinalIgnoreCase));
    }

    public FormatException HoldsSeveral() => new($"There are several keys in {Where}. Give each by itself.");

    private static List<KeyLine> In(string text, string name)
    {
        List<KeyLine> keys = [];
        bool hasLines = text.AsSpan().TrimEnd().ContainsAny('\r', '\n');
        for (int at = 0, number = 1, end; at < text.Length; at = end + 1)
        {
            end = EndOfKey(text, at);
            ReadOnlyMemory<char> line = Trim(text.AsMemory(at..end));
            if (line.Span is not ([] or ['#', ..]))
            {
                keys.Add(new(line, hasLines ? $"line {number} of {name}" : name));
            }

            number += text.AsSpan(at..end).Count('\n') + (text.AsSpan(end).StartsWith("\r\n") ? 0 : 1);
        }

        // A file that was emptied by mistake must not silently leave someone out.
        if (keys.Count == 0)
        {
            throw new FormatException($"There is no key in {name}.");
        }

        return keys;
    }

    private static int EndOfKey(string text, int start)
    {
        int length = text.AsSpan(start).IndexOfAny(LineEnds);
        int end = length < 0 ? text.Length : start + length;
        if (!Trim(text.AsMemory(start..end)).Span.StartsWith(SshKeys.Begin))
        {
            return end;
        }

        int last = text.IndexOf(SshKeys.End, start, StringComparison.Ordinal);
        return last < 0 ? text.Length : last + SshKeys.End.Length;
    }

    private static ReadOnlyMemory<char> Trim(ReadOnlyMemory<char> line) => line.TrimStart('\uFEFF').Trim();
}
