namespace ChaCha20BLAKE2;

/// <summary>The bytes inside armor, as a stream. It reads ahead, and leaves its source open.</summary>
/// <param name="start">The bytes that were read from the source to find its format.</param>
/// <param name="source">The rest.</param>
/// <param name="parser">A new one.</param>
internal sealed class ArmorReader(byte[] start, Stream source, ArmorParser parser) : SequentialStream(FileAccess.Read)
{
    private const int FirstBufferSize = 1024;
    private const int LargestBufferSize = 256 * 1024;

    // Text is decoded in place: the bytes, which are shorter, end before the text that is still to be parsed.
    private byte[] _buffer = [.. start, .. new byte[FirstBufferSize - start.Length]];
    private int _served;
    private int _decoded;
    private int _parsed;
    private int _filled = start.Length;
    private long _readInAll;

    public ArmorParser Parser => parser;

    /// <summary>If set, a sector that cannot be read gives zeros, which are bad lines.</summary>
    public BadSectors? BadSectors { get; set; }

    public override int Read(Span<byte> buffer)
    {
        IoMode.Result(Refill(IoMode.Sync(default)));
        return Serve(buffer);
    }

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        await Refill(IoMode.Async(cancellationToken)).ConfigureAwait(false);
        return Serve(buffer.Span);
    }

    private int Serve(Span<byte> destination)
    {
        int count = Math.Min(destination.Length, _decoded - _served);
        if (_served == _decoded && Parser is { Error: { } error, SkipsBadLines: false })
        {
            throw error;
        }

        _buffer.AsSpan(_served, count).CopyTo(destination);
        _served += count;
        return count;
    }

    private async ValueTask Refill(IoMode io)
    {
        while (_served == _decoded && !Parser.IsDone)
        {
            bool grows = _readInAll >= 8L * _buffer.Length && _buffer.Length < LargestBufferSize;
            byte[] next = grows ? new byte[4 * _buffer.Length] : _buffer;
            _buffer.AsSpan(_parsed.._filled).CopyTo(next);
            _buffer = next;
            _filled -= _parsed;
            _parsed = _served = _decoded = 0;

            int read = BadSectors is not null
                ? await BadSectors.ReadOrZeros(source, _buffer.AsMemory(_filled), io).ConfigureAwait(false)
                : await io.Read(source, _buffer.AsMemory(_filled)).ConfigureAwait(false);
            _filled += read;
            _readInAll += read;
            (_parsed, _decoded) = Parser.DecodeInPlace(_buffer.AsSpan(0, _filled), isFinal: read == 0);
        }
    }
}
