namespace ChaCha20BLAKE2;

/// <summary>
/// The rest of a stream as numbered blocks. A block holds the same chunks whenever it is read, and a source that has a
/// length is held to it, so the file's last chunk never moves.
/// </summary>
internal sealed class PlaintextBlocks : IDisposable
{
    private readonly Stream _source;
    private readonly PayloadLayout _layout;
    private readonly long _origin;
    private readonly RentedBuffer _buffer = new();
    private BlockReader? _reader;
    private long _leftAt;

    public PlaintextBlocks(Stream source, PayloadLayout layout, long? declaredLength)
    {
        _source = source;
        _layout = layout;
        CanSeek = source.CanSeek;
        Length = declaredLength;
        if (CanSeek)
        {
            _origin = source.Position;
            Length ??= Math.Max(0, source.Length - _origin);
        }
    }

    public long? Length { get; }

    /// <summary>If not, the blocks must be read in order, and none after a read that did not return.</summary>
    public bool CanSeek { get; }

    /// <summary>Leaves room for the lookahead, which would otherwise double the size of the pooled buffer.</summary>
    public int ChunksPerBlock => (PayloadLayout.BlockSize - _layout.Lookahead) / _layout.ChunkSize;

    /// <returns>A block that lasts until the next call.</returns>
    public async ValueTask<Block> Read(long number, IoMode io)
    {
        BlockReader reader = ReaderAt(number * ChunksPerBlock);
        reader.EndChunk = reader.NextChunk + ChunksPerBlock;

        // A read that is cancelled, or that meets the end, leaves no reader to go on with.
        _reader = null;
        Block block = await reader.Read(_buffer, io).ConfigureAwait(false);
        _reader = block.EndsFile ? null : reader;
        _leftAt = CanSeek ? _source.Position : 0;
        CheckLength(block);
        return block;
    }

    public void Dispose() => _buffer.Dispose();

    private BlockReader ReaderAt(long chunk)
    {
        if (_reader?.NextChunk == chunk && (!CanSeek || _source.Position == _leftAt))
        {
            return _reader;
        }

        // A seek can be costly, as over HTTP, even to where the stream already stands.
        long position = _origin + (chunk * _layout.ChunkSize);
        if (CanSeek && _source.Position != position)
        {
            _source.Position = position;
        }

        var reader = BlockReader.OfPlaintext(_source, _layout);
        reader.NextChunk = chunk;
        return reader;
    }

    private void CheckLength(Block block)
    {
        long seen = (block.FirstChunk * _layout.ChunkSize) + block.Bytes.Length;
        if (block.EndsFile && seen < Length)
        {
            throw new IOException($"The source ended before the {Length} bytes that it was to have.");
        }

        if (seen + (block.EndsFile ? 0 : _layout.Lookahead) > Length)
        {
            throw new IOException($"The source goes on past the {Length} bytes that it was to have.");
        }
    }
}
