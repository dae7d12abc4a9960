namespace ChaCha20BLAKE2;

/// <summary>Decrypts the range that the options name, which by default is the whole file.</summary>
/// <remarks>The source stands just after its header. If it can seek, it is moved to the range.</remarks>
internal sealed class DecryptingPipeline(
    Stream source, Stream destination, Payload payload, EncryptedFileOptions options)
    : ChunkPipeline<(ReadOnlyMemory<byte> Wanted, ChunkResult Chunks)>(
        ReaderOfRange(source, payload.Layout, options), destination, options)
{
    private readonly long _start = options.Offset;
    private readonly long _end = EndOfRange(options);
    private bool _hadLast;

    protected override (ReadOnlyMemory<byte>, ChunkResult) Transform(Block block, RentedBuffer output)
    {
        // A source that cannot seek brings the chunks before the range too. One that may be the last is still tried,
        // since only it can show that the range starts past the end.
        PayloadLayout layout = payload.Layout;
        long firstWanted = _start / layout.ChunkSize;
        int skippable = Math.Max(0, block.Bytes.Length - layout.Lookahead) / layout.SealedChunkSize;
        int skipped = (int)Math.Clamp(firstWanted - block.FirstChunk, 0, skippable);
        block = block.Skip(skipped, layout);

        ChunkResult result = payload.Decrypt(output, 0, block);
        if (block.FirstChunk < firstWanted && !block.EndsFile)
        {
            result = result with { Error = null };
        }

        long offset = block.FirstChunk * layout.ChunkSize;
        int from = (int)Math.Clamp(_start - offset, 0, result.Length);
        int to = (int)Math.Clamp(_end - offset, 0, result.Length);
        return (output.Memory[from..to], result);
    }

    protected override async ValueTask Deliver(
        Block block, (ReadOnlyMemory<byte> Wanted, ChunkResult Chunks) result, IoMode io)
    {
        (ReadOnlyMemory<byte> wanted, ChunkResult chunks) = _hadLast ? (default, payload.AfterLast(block)) : result;
        _hadLast = chunks.HasLast;
        await Write(wanted, wanted.Length, io).ConfigureAwait(false);
        chunks.ThrowIfFaulty();
    }

    private static long EndOfRange(EncryptedFileOptions options) =>
        options.Offset + Math.Min(options.Length ?? long.MaxValue, long.MaxValue - options.Offset);

    private static BlockReader ReaderOfRange(Stream source, PayloadLayout layout, EncryptedFileOptions options)
    {
        var reader = BlockReader.OfCiphertext(source, layout);
        if (options.Offset >= layout.ChunkSize && source.CanSeek)
        {
            // A range past the end still reads the last chunk, which alone can show that this is the end.
            long length = layout.Start + source.Length - source.Position;
            reader.NextChunk = Math.Min(options.Offset / layout.ChunkSize, layout.LastChunk(length));
            source.Position += reader.NextChunk * layout.SealedChunkSize;
        }

        long end = EndOfRange(options);
        reader.EndChunk = end == options.Offset ? reader.NextChunk : ((end - 1) / layout.ChunkSize) + 1;
        return reader;
    }
}
