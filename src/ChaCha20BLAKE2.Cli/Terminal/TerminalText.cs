using System.Text;

namespace ChaCha20BLAKE2.Cli.Terminal;

/// <summary>Shows plaintext on a terminal as UTF-8, so that none of it can act as a command to the terminal.</summary>
internal sealed class TerminalText(TextWriter terminal) : SequentialStream(FileAccess.Write)
{
    private readonly Decoder _decoder = Encoding.UTF8.GetDecoder();

    public override void Write(ReadOnlySpan<byte> buffer) => Show(buffer, last: false);

    /// <summary>Shows what is left of an unfinished character.</summary>
    public override void Flush() => Show([], last: true);

    private void Show(ReadOnlySpan<byte> bytes, bool last)
    {
        char[] text = new char[Encoding.UTF8.GetMaxCharCount(bytes.Length) + 1];
        terminal.Write(SafeText.Escape(text.Take(_decoder.GetChars(bytes, text, flush: last)), kept: "\n\t"));
        terminal.Flush();
    }
}
