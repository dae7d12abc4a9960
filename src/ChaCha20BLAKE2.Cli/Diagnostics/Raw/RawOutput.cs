using System.Text;
using ChaCha20BLAKE2.Cli.Commands;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

/// <summary>Standard output for <c>raw</c>: hex, the bytes themselves or, on a terminal, harmless text.</summary>
internal sealed class RawOutput : IDisposable
{
    private readonly Stream _stream;
    private readonly bool _hex;
    private readonly Decoder? _text;

    public RawOutput(bool isPlaintext, bool hex)
    {
        var output = new Output("-");
        if (output.IsTerminal && !hex)
        {
            _text = isPlaintext
                ? Encoding.UTF8.GetDecoder()
                : throw new UsageException("Ciphertext is not written to a terminal. Redirect it, or add --to-hex.");
        }

        (_stream, _hex) = (output.OpenStandard(), hex);
    }

    public void Write(ReadOnlySpan<byte> bytes)
    {
        if (_text is not null)
        {
            Show(_text, bytes, last: false);
        }
        else
        {
            _stream.Write(_hex ? Encoding.ASCII.GetBytes(Convert.ToHexStringLower(bytes)) : bytes);
        }
    }

    /// <summary>Ends the line, unless the output is the bytes themselves.</summary>
    public void Complete()
    {
        if (_text is not null)
        {
            Show(_text, [], last: true);
            Console.WriteLine();
        }
        else if (_hex)
        {
            _stream.Write("\n"u8);
        }
    }

    public void Dispose() => _stream.Dispose();

    /// <summary>Nothing vouches for this plaintext, so its control characters are spelled out.</summary>
    private static void Show(Decoder decoder, ReadOnlySpan<byte> bytes, bool last)
    {
        char[] text = new char[Encoding.UTF8.GetMaxCharCount(bytes.Length) + 1];
        int length = decoder.GetChars(bytes, text, flush: last);
        Console.Write(string.Concat(text.Take(length).Select(
            c => char.IsControl(c) && c is not ('\n' or '\t') ? $"\\x{(int)c:x2}" : c.ToString())));
    }
}
