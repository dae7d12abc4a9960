namespace ChaCha20BLAKE2;

/// <summary>The armor around a file, from start to end.</summary>
internal sealed class ArmoredCiphertext(ICiphertext file, ArmorLines lines) : ICiphertext
{
    // Its text fits in 32 KiB, where that of a whole block would take as much memory again as the block.
    private const int PieceSize = 23 * 1024;

    private readonly ArmorEncoder _encoder = new(lines);
    private long _encoded;
    private bool _ended;

    public long? Length => file.Length is { } length ? _encoder.GetTextLength(length) : null;

    public bool CanSeek => false;

    public async ValueTask<ReadOnlyMemory<byte>> Read(long position, IoMode io)
    {
        ReadOnlyMemory<byte> text = default;
        while (text.IsEmpty && !_ended)
        {
            ReadOnlyMemory<byte> bytes = await file.Read(_encoded, io).ConfigureAwait(false);
            bytes = bytes[..Math.Min(bytes.Length, PieceSize)];
            _encoded += bytes.Length;
            _ended = bytes.IsEmpty;
            text = _ended ? _encoder.End() : _encoder.Encode(bytes.Span);
        }

        return text;
    }

    public void Dispose()
    {
        file.Dispose();
        _encoder.Dispose();
    }
}
