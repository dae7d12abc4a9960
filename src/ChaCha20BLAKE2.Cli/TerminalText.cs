using System.Text;

namespace ChaCha20BLAKE2.Cli;

/// <summary>
/// Shows plaintext on the terminal as UTF-8, so that none of it can act as a command to the terminal.
/// </summary>
internal sealed class TerminalText : Stream
{
    private readonly Decoder _decoder = Encoding.UTF8.GetDecoder();

    public override bool CanRead => false;

    public override bool CanSeek => false;

    public override bool CanWrite => true;

    public override long Length => throw new NotSupportedException();

    public override long Position
    {
        get => throw new NotSupportedException();
        set => throw new NotSupportedException();
    }

    /// <summary>Spells out the control characters, other than those that are <paramref name="kept"/>.</summary>
    public static string Escape(IEnumerable<char> text, string kept = "") =>
        string.Concat(text.Select(c => char.IsControl(c) && !kept.Contains(c) ? $"\\x{(int)c:x2}" : c.ToString()));

    public override void Write(byte[] buffer, int offset, int count) => Write(buffer.AsSpan(offset, count));

    public override void Write(ReadOnlySpan<byte> buffer) => Show(buffer, last: false);

    /// <summary>Shows what is left of an unfinished character.</summary>
    public override void Flush() => Show([], last: true);

    public override int Read(byte[] buffer, int offset, int count) => throw new NotSupportedException();

    public override long Seek(long offset, SeekOrigin origin) => throw new NotSupportedException();

    public override void SetLength(long value) => throw new NotSupportedException();

    private void Show(ReadOnlySpan<byte> bytes, bool last)
    {
        char[] text = new char[Encoding.UTF8.GetMaxCharCount(bytes.Length) + 1];
        Console.Write(Escape(text.Take(_decoder.GetChars(bytes, text, flush: last)), kept: "\n\t"));
    }
}
