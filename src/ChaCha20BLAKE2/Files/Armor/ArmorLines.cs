using System.Text;

namespace ChaCha20BLAKE2;

/// <summary>The lines between which the armor of a format stands.</summary>
internal sealed class ArmorLines(IFileFormat format)
{
    public static ReadOnlySpan<byte> WhiteSpace => " \t\r\n"u8;

    public IFileFormat Format => format;

    public byte[] Begin { get; } = Encoding.ASCII.GetBytes($"-----BEGIN {format.ArmorLabel} ENCRYPTED FILE-----");

    public byte[] End { get; } = Encoding.ASCII.GetBytes($"-----END {format.ArmorLabel} ENCRYPTED FILE-----");

    /// <summary>The armor that this text was meant as, even if it is not well formed.</summary>
    public static ArmorLines? NamedIn(ReadOnlySpan<byte> text, IFileFormat[] formats)
    {
        string letters = Encoding.Latin1.GetString(text);
        IFileFormat? named = Array.Find(formats, format =>
            letters.Contains($"BEGIN {format.ArmorLabel} ENCRYPTED", StringComparison.OrdinalIgnoreCase));
        return named is null ? null : new(named);
    }
}
