namespace ChaCha20BLAKE2;

/// <summary>Cuts a stream into blocks of chunks, from where it stands. One call at a time.</summary>
internal sealed class BlockReader(Stream source, PayloadLayout layout, bool readsPlaintext, BadSectors? badSectors)
{
    private const int SmallFileSize = 16 * 1024;

    private readonly int _chunkSize = readsPlaintext ? layout.ChunkSize : layout.SealedChunkSize;
    private readonly int _lookahead = readsPlaintext ? layout.Lookahead : 0;

    // Waiting for more than a chunk from a pipe would hold back what the peer has flushed, and the news of damage.
    private readonly bool _waitsForBlock = readsPlaintext || source.CanSeek;

    // The most that a buffer is asked to hold. It grows each time that the source fills it.
    private int _room = SmallFileSize + (readsPlaintext ? 0 : layout.TagSize);

    // What was read past the last block waits in that block's buffer.
    private RentedBuffer? _buffer;
    private int _handedOut;
    private int _filled;
    private bool _sourceEnded;

    /// <summary>The chunk that the next block starts with.</summary>
    public long NextChunk { get; set; }

    /// <summary>The chunk before which to stop, if the source goes on that far.</summary>
    public long EndChunk { get; set; } = long.MaxValue;

    public bool IsDone => _sourceEnded || NextChunk >= EndChunk;

    public static BlockReader OfPlaintext(Stream source, PayloadLayout layout) =>
        new(source, layout, readsPlaintext: true, badSectors: null);

    /// <summary>With <paramref name="badSectors"/>, a sector that cannot be read gives zeros.</summary>
    public static BlockReader OfCiphertext(Stream source, PayloadLayout layout, BadSectors? badSectors = null) =>
        new(source, layout, readsPlaintext: false, badSectors);

    /// <summary>Reads the next block. If it is cancelled, another call goes on from there.</summary>
    /// <param name="buffer">It holds the block, and must stay as it is until the next call has begun.</param>
    /// <param name="io">How to read.</param>
    public async ValueTask<Block> Read(RentedBuffer buffer, IoMode io)
    {
        int most = ((int)Math.Min(layout.ChunksPerBlock, EndChunk - NextChunk) * _chunkSize) + _lookahead;
        int enough = _waitsForBlock ? most : Math.Min(most, _chunkSize);
        Memory<byte> space = buffer.Reserve(Math.Min(_room, most));
        _buffer?.Span[_handedOut.._filled].CopyTo(space.Span);
        _buffer = buffer;
        _filled -= _handedOut;
        _handedOut = 0;

        while (_filled < enough && !_sourceEnded)
        {
            int read = badSectors is not null
                ? await badSectors.ReadOrZeros(source, space[_filled..], io).ConfigureAwait(false)
                : await io.Read(source, space[_filled..]).ConfigureAwait(false);
            _filled += read;
            _sourceEnded = read == 0;
            if (_filled == _room && _room < most)
            {
                _room *= 4;
                space = buffer.Reserve(Math.Min(_room, most));
            }
        }

        _handedOut = _sourceEnded ? _filled : (_filled - _lookahead) / _chunkSize * _chunkSize;
        var block = new Block(NextChunk, space[.._handedOut], _sourceEnded);
        NextChunk += _handedOut / _chunkSize;
        return block;
    }
}
