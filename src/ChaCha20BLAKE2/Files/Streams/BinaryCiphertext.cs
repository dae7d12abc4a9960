namespace ChaCha20BLAKE2;

/// <summary>A header and its chunks. A block is encrypted whole, however little of it is asked for.</summary>
internal sealed class BinaryCiphertext(byte[] header, Payload payload, PlaintextBlocks plaintext) : ICiphertext
{
    private readonly ReleasedBlocks? _released = plaintext.CanSeek ? new(payload.Layout) : null;
    private readonly int _blockSize = plaintext.ChunksPerBlock * payload.Layout.SealedChunkSize;
    private readonly RentedBuffer _buffer = new();
    private ReadOnlyMemory<byte> _held;
    private long? _heldNumber;

    /// <summary>Where the plaintext has no length, this is known once its last block is read.</summary>
    private long? _end;

    public long? Length { get; } = plaintext.Length is { } length ? payload.Layout.GetFileLength(length) : null;

    public bool CanSeek => plaintext.CanSeek;

    public async ValueTask<ReadOnlyMemory<byte>> Read(long position, IoMode io)
    {
        if (position < header.Length)
        {
            return header.AsMemory((int)position);
        }

        if (position >= (Length ?? _end))
        {
            return default;
        }

        (long number, long offset) = Math.DivRem(position - header.Length, _blockSize);
        if (number != _heldNumber)
        {
            Hold(number, await plaintext.Read(number, io).ConfigureAwait(false));
        }

        return _held[(int)offset..];
    }

    public void Dispose()
    {
        payload.Dispose();
        plaintext.Dispose();
        _buffer.Dispose();
    }

    private void Hold(long number, Block block)
    {
        _heldNumber = null;
        ReadOnlyMemory<byte> ciphertext = payload.Encrypt(_buffer, block);
        if (_released?.Admit(number, ciphertext.Span) == false)
        {
            long first = block.FirstChunk * payload.Layout.ChunkSize;
            throw new IOException(
                $"The source has changed since it was first read, in the {block.Bytes.Length} bytes from {first}. " +
                "Start again with a new stream.");
        }

        _held = ciphertext;
        _heldNumber = number;
        if (block.EndsFile)
        {
            _end = payload.Layout.OffsetOf(block.FirstChunk) + ciphertext.Length;
        }
    }
}
