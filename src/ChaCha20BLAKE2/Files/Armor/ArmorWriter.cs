using System.Buffers.Text;
using static ChaCha20BLAKE2.CanonicalBase64;

namespace ChaCha20BLAKE2;

/// <summary>Writes an encrypted file as lines of base64. It neither flushes nor closes its destination.</summary>
internal sealed class ArmorWriter(Stream destination, ArmorLines lines) : SequentialStream(FileAccess.Write)
{
    // Room for the first line, or for the last two.
    private const int Margin = 128;

    private readonly RentedBuffer _text = new();
    private readonly byte[] _line = new byte[BytesInLine];
    private int _inLine;
    private bool _begun;

    public override void Write(ReadOnlySpan<byte> buffer) =>
        IoMode.Result(IoMode.Sync(default).Write(destination, Encode(buffer)));

    public override ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
        IoMode.Async(cancellationToken).Write(destination, Encode(buffer.Span));

    /// <summary>Writes the bytes that did not fill a line, and the closing line.</summary>
    public ValueTask End(IoMode io)
    {
        Memory<byte> text = _text.Reserve(Margin);
        int length = _inLine > 0 ? EncodeLine(text.Span, _line.AsSpan(0, _inLine)) : 0;
        length += CopyLine(text.Span[length..], lines.End);
        return io.Write(destination, text[..length]);
    }

    protected override void Dispose(bool disposing)
    {
        _text.Dispose();
        base.Dispose(disposing);
    }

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

    private ReadOnlyMemory<byte> Encode(ReadOnlySpan<byte> bytes)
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
}
