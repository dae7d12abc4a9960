using static ChaCha20BLAKE2.ChunkCipher;

namespace ChaCha20BLAKE2;

/// <summary>Decrypts the range that the options name, which by default is the whole file.</summary>
internal sealed class DecryptingPipeline : ChunkPipeline
{
    private readonly ChunkCipher _cipher;
    private readonly long _start;
    private readonly long _end;

    /// <summary>The source stands just after its header. If it can seek, this moves it to the range.</summary>
    public DecryptingPipeline(Stream source, Stream destination, ChunkCipher cipher, EncryptedFileOptions options)
        : base(source, destination, options)
    {
        _cipher = cipher;
        _start = options.Offset;
        _end = _start + Math.Min(options.Length ?? long.MaxValue, long.MaxValue - _start);

        if (_start >= PlaintextSize && source.CanSeek)
        {
            // A range past the end still reads the last chunk, which alone can show that this is the end.
            long length = EncryptedFileHeader.Size + source.Length - source.Position;
            FirstChunk = Math.Min(_start / PlaintextSize, ChunkLayout.LastChunk(length));
            source.Position += FirstChunk * CiphertextSize;
        }

        EndChunk = _start == _end ? FirstChunk : ((_end - 1) / PlaintextSize) + 1;
    }

    protected override int InputChunkSize => CiphertextSize;

    protected override (ReadOnlyMemory<byte> Bytes, ChunkResult Plaintext) Transform(Block block)
    {
        // A source that cannot seek brings the chunks before the range too.
        int whole = block.Input.Length / CiphertextSize;
        int skipped = (int)Math.Clamp((_start / PlaintextSize) - block.FirstChunk, 0, whole);
        long first = block.FirstChunk + skipped;
        ChunkResult result = ChunkLayout.Decrypt(
            _cipher, block.Output.Span, block.Input.Span[(skipped * CiphertextSize)..], first, block.EndsFile);

        int from = (int)Math.Clamp(_start - (first * PlaintextSize), 0, result.Length);
        int to = (int)Math.Clamp(_end - (first * PlaintextSize), 0, result.Length);
        return (block.Output[from..to], result with { Length = to - from });
    }
}
