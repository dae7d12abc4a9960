using static ChaCha20BLAKE2.CanonicalBase64;

namespace ChaCha20BLAKE2;

/// <summary>
/// Armor as age defines it: strict PEM, in which only the line ends and the white space around it may vary.
/// </summary>
internal sealed class ArmorParser(IFileFormat[] formats, bool skipsBadLines)
{
    private const int MostWhiteSpace = 1024;
    private const int LongestLine = LineLength + 2;

    private Part _part;
    private int _whiteSpace;
    private int _lineEndLength;
    private long _lineNumber = 1;

    private enum Part
    {
        BeforeBegin,
        Lines,
        AfterShortLine,
        AfterEnd,
        Done,
    }

    /// <summary>Those that the first line names, once it has been parsed.</summary>
    public ArmorLines? Lines { get; private set; }

    /// <summary>Whether a bad line gives zeros, which fail their chunk's check, in place of ending the data.</summary>
    public bool SkipsBadLines => skipsBadLines;

    /// <summary>The first fault. It stands after all that was decoded before it.</summary>
    public EncryptedFileException? Error { get; private set; }

    public bool IsDone => _part == Part.Done;

    /// <summary>Decodes text into the start of its own buffer. Under two lines are left for the next call.</summary>
    public (int Parsed, int Decoded) DecodeInPlace(Span<byte> buffer, bool isFinal)
    {
        Span<byte> bytes = stackalloc byte[BytesInLine];
        int parsed = 0, decoded = 0;
        while (!IsDone && (isFinal || buffer.Length - parsed >= (SkipsBadLines ? 2 : 1) * LongestLine))
        {
            ReadOnlySpan<byte> text = buffer[parsed..Math.Min(buffer.Length, parsed + LongestLine)];
            (int used, int length) = _part switch
            {
                Part.BeforeBegin or Part.AfterEnd when text.Length > 0 && ArmorLines.WhiteSpace.Contains(text[0]) =>
                    (SkipWhiteSpace(text[0]), 0),
                Part.BeforeBegin => (ParseBegin(text), 0),
                Part.AfterEnd => (Stop(text.IsEmpty ? null : Damaged("text follows its last line")), 0),
                _ => ParseLine(bytes, text, buffer[parsed..]),
            };
            bytes[..length].CopyTo(buffer[decoded..]);
            parsed += used;
            decoded += length;
        }

        return (parsed, decoded);
    }

    /// <returns>The line without its end, and the bytes that both take.</returns>
    private static ReadOnlySpan<byte> FirstLine(ReadOnlySpan<byte> text, out int used)
    {
        used = text.IndexOf((byte)'\n') + 1;
        return used == 0 ? [] : text[..(used - (text[..used].EndsWith("\r\n"u8) ? 2 : 1))];
    }

    private int SkipWhiteSpace(byte space)
    {
        _lineNumber += space == '\n' ? 1 : 0;
        if (++_whiteSpace <= MostWhiteSpace)
        {
            return 1;
        }

        return Stop(_part == Part.AfterEnd
            ? Damaged($"over {MostWhiteSpace} bytes of white space follow it")
            : EncryptedFileException.NotEncryptedFile());
    }

    private int ParseBegin(ReadOnlySpan<byte> text)
    {
        ReadOnlySpan<byte> line = FirstLine(text, out int used);
        Lines = ArmorLines.NamedIn(text, formats);
        if (Lines is null || !line.SequenceEqual(Lines.Begin))
        {
            return Stop(Lines is null
                ? EncryptedFileException.NotEncryptedFile()
                : Damaged("it does not start with its BEGIN line, exactly as that was written"));
        }

        _part = Part.Lines;
        _lineEndLength = used - line.Length;
        _whiteSpace = 0;
        _lineNumber++;
        return used;
    }

    private (int Used, int Length) ParseLine(Span<byte> bytes, ReadOnlySpan<byte> text, ReadOnlySpan<byte> rest)
    {
        if (text.StartsWith(Lines!.End))
        {
            _part = Part.AfterEnd;
            return (Lines.End.Length, 0);
        }

        int length = DecodeLine(bytes, FirstLine(text, out int used));

        // Damage can leave a valid short line, which would shift every byte after it.
        bool isShortTooSoon = SkipsBadLines && length is > 0 and < BytesInLine
            && rest.Length >= 2 * LongestLine && !rest[used..].StartsWith(Lines.End);
        if (length > 0 && _part == Part.Lines && !isShortTooSoon)
        {
            _part = length == BytesInLine ? Part.Lines : Part.AfterShortLine;
            _lineNumber++;
            return (used, length);
        }

        Error ??= Damaged(used switch
        {
            0 when text.Length < LongestLine => "it is cut short, or its END line was changed",
            _ when isShortTooSoon || _part == Part.AfterShortLine => "a short line must be followed by the END line",
            _ => $"a line must be base64 of up to {LineLength} characters, with no spaces",
        });
        int fullLine = LineLength + _lineEndLength;
        if (!SkipsBadLines || text.Length < fullLine)
        {
            return (Stop(Error), 0);
        }

        bytes.Clear();
        _part = Part.Lines;
        return (fullLine, BytesInLine);
    }

    private int Stop(EncryptedFileException? error)
    {
        _part = Part.Done;
        Error ??= error;
        return 0;
    }

    private EncryptedFileException Damaged(string sign) =>
        new(EncryptedFileError.DamagedArmor, $"The armor is damaged at line {_lineNumber}: {sign}.");
}
