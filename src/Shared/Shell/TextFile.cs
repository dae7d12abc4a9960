using System.Text;

namespace Shared;

/// <summary>Text that a person wrote, with what it takes to save it back as it was. No error quotes it.</summary>
/// <param name="Origin">What a message calls it, such as "The key file 'k'".</param>
/// <param name="Text">All of it. What is used goes through <see cref="Valid"/>, so notes may be in any bytes.</param>
internal sealed record TextFile(string Origin, string Text)
{
    /// <summary>What stands for bytes that are not text. It is no character in Unicode.</summary>
    public const char Invalid = '\uFFFF';

    private Encoding Encoding { get; init; } = Encoding.UTF8;

    private bool HasBom { get; init; }

    /// <summary>Reads all of a source. The limit is on what is read, since a pipe has no length.</summary>
    public static ReadOnlySpan<byte> ReadBytes(RentedBuffer buffer, Stream source, string origin, int maxKiB)
    {
        int length = 0;
        while (source.Read(buffer.Reserve(length + 65536).Span[length..]) is > 0 and int read)
        {
            length += read;
            if (length > maxKiB << 10)
            {
                string limit = maxKiB < 1024 ? $"{maxKiB} KiB" : $"{maxKiB >> 10} MiB";
                throw new InvalidDataException($"{origin} is over the limit of {limit}.");
            }
        }

        return buffer.Span[..length];
    }

    /// <summary>Reads UTF-8, or what a BOM names.</summary>
    public static TextFile Read(Stream source, string origin, int maxKiB)
    {
        using var buffer = new RentedBuffer();
        ReadOnlySpan<byte> bytes = ReadBytes(buffer, source, origin, maxKiB);
        using var probe = new StreamReader(new MemoryStream(bytes[..Math.Min(bytes.Length, 4)].ToArray()));
        probe.Peek();
        var marked = new DecoderReplacementFallback($"{Invalid}");
        var encoding = Encoding.GetEncoding(probe.CurrentEncoding.CodePage, EncoderFallback.ExceptionFallback, marked);
        int bom = bytes.StartsWith(encoding.Preamble) ? encoding.Preamble.Length : 0;
        return new(origin, encoding.GetString(bytes[bom..])) { Encoding = encoding, HasBom = bom > 0 };
    }

    /// <summary>A passphrase or a token, spaces included.</summary>
    public string FirstLine() => Valid(new StringReader(Text).ReadLine() ?? "");

    /// <summary>Refuses a part that held invalid bytes, or NUL, as UTF-16 without a BOM does.</summary>
    public string Valid(string part)
    {
        if (part.AsSpan().ContainsAny(Invalid, '\0'))
        {
            throw new InvalidDataException(
                $"{Origin} is not valid text: it is not UTF-8, nor UTF-16 with a BOM. Save it as UTF-8.");
        }

        return part;
    }

    public byte[] ToBytes() => [.. HasBom ? Encoding.Preamble : [], .. Encoding.GetBytes(Text)];
}
