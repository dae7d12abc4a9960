using System.Buffers;
using System.Text;

namespace ChaCha20BLAKE2;

/// <summary>All before the first chunk of an age file: its lines of text, and the payload's nonce.</summary>
internal sealed class AgeHeader : IFileHeader
{
    public const int NonceSize = 16;
    public const int MacSize = 32;
    public const int MostStanzas = 1024;

    // The most stanzas, if all are post-quantum, take 1.6 MB.
    private const int MostBytes = 2 * 1024 * 1024;
    private const string VersionLine = "age-encryption.org/v1";
    private const int MacTextLength = 43;

    // After the three dashes: a space, the MAC, a line end and the nonce.
    private const int TailLength = 1 + MacTextLength + 1 + NonceSize;

    private static readonly SearchValues<byte> TextBytes =
        SearchValues.Create([(byte)'\n', .. Enumerable.Range(' ', '~' - ' ' + 1).Select(code => (byte)code)]);

    private readonly byte[] _bytes;

    private AgeHeader(byte[] bytes)
    {
        _bytes = bytes;
        RequireText(Signed);
        string tail = Encoding.Latin1.GetString(bytes.AsSpan(^TailLength..^NonceSize));
        if (tail is not [' ', .. string text, '\n'] || CanonicalBase64.DecodeUnpadded(text) is not { } mac)
        {
            throw Damaged("its last line is malformed");
        }

        Mac = mac;
        Stanzas = ParseStanzas(Signed[(VersionLine.Length + 1)..^"---".Length]);
    }

    public IFileFormat Format => AgeFormat.Instance;

    public IReadOnlyList<string> RecipientTypes => [.. Stanzas.Select(stanza => stanza.Type)];

    public int ScryptWorkFactor => ScryptKey.WorkFactorOf(Stanzas[0]);

    public IReadOnlyList<Stanza> Stanzas { get; }

    public byte[] Mac { get; }

    /// <summary>What the MAC covers.</summary>
    public ReadOnlySpan<byte> Signed => _bytes.AsSpan(..^TailLength);

    public ReadOnlySpan<byte> Nonce => _bytes.AsSpan(^NonceSize);

    public PayloadLayout Layout => LayoutAfter(_bytes.Length);

    public FileSecretKind SecretKind =>
        Stanzas[0].Type == ScryptKey.StanzaType ? FileSecretKind.Passphrase : FileSecretKind.PublicKey;

    public static PayloadLayout LayoutAfter(int headerLength) =>
        new(headerLength, AgeCipher.PlaintextSize, AgeCipher.TagSize, LastMayBeFull: true);

    /// <inheritdoc cref="IFileFormat.ReadHeader"/>
    public static async ValueTask<IFileHeader> Read(ReadOnlyMemory<byte> start, Stream source, IoMode io)
    {
        CheckVersion(start.Span);
        var bytes = new ArrayBufferWriter<byte>();
        bytes.Write(start.Span);
        for (int searched = 0; ;)
        {
            // No other line can start with three dashes. Until they come, at least the tail is still to be read.
            int dashes = bytes.WrittenSpan[searched..].IndexOf("\n---"u8);
            int length = dashes < 0 ? bytes.WrittenCount + TailLength : searched + dashes + 4 + TailLength;
            if (length <= bytes.WrittenCount)
            {
                return new AgeHeader(bytes.WrittenSpan[..length].ToArray());
            }

            if (dashes < 0)
            {
                RequireText(bytes.WrittenSpan[searched..]);
                searched = Math.Max(0, bytes.WrittenCount - 3);
            }

            if (length > MostBytes)
            {
                throw OverLimit($"{MostBytes >> 20} MiB");
            }

            int wanted = length - bytes.WrittenCount;
            int read = await io.Read(source, bytes.GetMemory(wanted)[..wanted]).ConfigureAwait(false);
            if (read == 0)
            {
                throw EncryptedFileException.Truncated("it ends inside its header");
            }

            bytes.Advance(read);
        }
    }

    public ValueTask<Payload> Unlock(IFileKey[] keys, EncryptedFileOptions options, IoMode io) =>
        AgeFormat.Unlock(this, keys, options, io);

    /// <summary>The part of a new header that its MAC covers.</summary>
    public static byte[] FormatSigned(IEnumerable<Stanza> stanzas)
    {
        var text = new StringBuilder(VersionLine).Append('\n');
        foreach (Stanza stanza in stanzas)
        {
            // A wrapped file key fits in one short line.
            text.AppendJoin(' ', ["->", stanza.Type, .. stanza.Arguments]).Append('\n');
            text.Append(CanonicalBase64.EncodeUnpadded(stanza.Body)).Append('\n');
        }

        return Encoding.ASCII.GetBytes(text.Append("---").ToString());
    }

    public static byte[] FormatWhole(ReadOnlySpan<byte> signed, ReadOnlySpan<byte> mac, ReadOnlySpan<byte> nonce) =>
        [.. signed, .. Encoding.ASCII.GetBytes($" {CanonicalBase64.EncodeUnpadded(mac)}\n"), .. nonce];

    public static EncryptedFileException Damaged(string sign) =>
        new(EncryptedFileError.DamagedHeader, $"The header is damaged: {sign}.");

    private static EncryptedFileException OverLimit(string limit) =>
        new(EncryptedFileError.CostOverLimit, $"The header is over the limit of {limit}.");

    private static void CheckVersion(ReadOnlySpan<byte> start)
    {
        string text = Encoding.Latin1.GetString(start);
        if (text.StartsWith(VersionLine + "\r", StringComparison.Ordinal))
        {
            throw EncryptedFileException.ConvertedAsText();
        }

        if (!text.StartsWith(VersionLine + "\n", StringComparison.Ordinal)
            && !VersionLine.StartsWith(text, StringComparison.Ordinal))
        {
            throw new EncryptedFileException(
                EncryptedFileError.NewerVersion,
                "The file has another version of the age format than v1, or its first line is damaged.");
        }
    }

    private static void RequireText(ReadOnlySpan<byte> bytes)
    {
        if (bytes.ContainsAnyExcept(TextBytes))
        {
            throw Damaged("it has bytes that are not printable ASCII");
        }
    }

    /// <param name="text">Whole lines of printable ASCII.</param>
    private static List<Stanza> ParseStanzas(ReadOnlySpan<byte> text)
    {
        List<Stanza> stanzas = [];
        while (!text.IsEmpty)
        {
            if (stanzas.Count == MostStanzas)
            {
                throw OverLimit($"{MostStanzas} recipients");
            }

            string[] words = NextLine(ref text).Split(' ');
            if (words is not ["->", _, ..] || words.Contains(""))
            {
                throw Damaged("a line does not start a stanza as it should");
            }

            stanzas.Add(new Stanza(words[1], words[2..], ParseBody(ref text)));
        }

        if (stanzas.Count == 0)
        {
            throw Damaged("it has no recipient");
        }

        // Whoever opens a file with a passphrase takes it to come from someone who knows that passphrase.
        if (stanzas.Count > 1 && stanzas.Exists(stanza => stanza.Type == ScryptKey.StanzaType))
        {
            throw Damaged("a passphrase must be its only recipient");
        }

        return stanzas;
    }

    private static byte[] ParseBody(ref ReadOnlySpan<byte> text)
    {
        var body = new StringBuilder();
        string line;
        do
        {
            line = NextLine(ref text);
            body.Append(line);
        }
        while (line.Length == CanonicalBase64.LineLength);

        if (line.Length > CanonicalBase64.LineLength || CanonicalBase64.DecodeUnpadded($"{body}") is not { } bytes)
        {
            throw Damaged("a stanza's body is not base64 in lines of 64 characters");
        }

        return bytes;
    }

    private static string NextLine(ref ReadOnlySpan<byte> text)
    {
        int length = text.IndexOf((byte)'\n');
        if (length < 0)
        {
            throw Damaged("a stanza does not end with a short line");
        }

        string line = Encoding.ASCII.GetString(text[..length]);
        text = text[(length + 1)..];
        return line;
    }
}
