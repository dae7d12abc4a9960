using System.Buffers.Text;
using static ChaCha20BLAKE2.CanonicalBase64;

namespace ChaCha20BLAKE2;

/// <summary>Turns an encrypted file into lines of base64. The text of each call lasts until the next.</summary>
internal sealed class ArmorEncoder(ArmorLines lines) : IDisposable
{
    // Room for the first line, or for the last two.
    private const int Margin = 128;

    private readonly RentedBuffer _text = new();
    private readonly byte[] _line = new byte[BytesInLine];
    private int _inLine;
    private bool _begun;

    /// <summary>The length of all the text for a file of this length.</summary>
    public long GetTextLength(long fileLength)
    {
        (long fullLines, long rest) = Math.DivRem(fileLength, BytesInLine);
        int shortLine = rest > 0 ? Base64.GetMaxEncodedToUtf8Length((int)rest) + 1 : 0;
        return checked(lines.Begin.Length + 1 + (fullLines * (LineLength + 1)) + shortLine + lines.End.Length + 1);
    }

    /// <summary>The lines that these bytes complete, which may be none.</summary>
    public ReadOnlyMemory<byte> Encode(ReadOnlySpan<byte> bytes)
    {
        Memory<byte> text = _text.Reserve(Margin + ((_inLine + bytes.Length) / BytesInLine * (LineLength + 1)));
        int length = _begun ? 0 : CopyLine(text.Span, lines.Begin);
        _begun = true;
        while (!bytes.IsEmpty)
        {
            int taken = Math.Min(bytes.Length, BytesInLine - _inLine);
            bytes[..taken].CopyTo(_line.AsSpan(_inLine));
            bytes = bytes[taken..];
            _inLine = (_inLine + taken) % BytesInLine;
            length += _inLine == 0 ? EncodeLine(text.Span[length..], _line) : 0;
        }

        return text[..length];
    }

    /// <summary>The bytes that did not fill a line, and the closing line.</summary>
    public ReadOnlyMemory<byte> End()
    {
        Memory<byte> text = _text.Reserve(Margin);
        int length = _inLine > 0 ? EncodeLine(text.Span, _line.AsSpan(0, _inLine)) : 0;
        length += CopyLine(text.Span[length..], lines.End);
        return text[..length];
    }

    public void Dispose() => _text.Dispose();

    private static int EncodeLine(Span<byte> text, ReadOnlySpan<byte> bytes)
    {
        Base64.EncodeToUtf8(bytes, text, out _, out int written);
        text[written] = (byte)'\n';
        return written + 1;
    }

    private static int CopyLine(Span<byte> text, ReadOnlySpan<byte> line)
    {
        line.CopyTo(text);
        text[line.Length] = (byte)'\n';
        return line.Length + 1;
    }
}
