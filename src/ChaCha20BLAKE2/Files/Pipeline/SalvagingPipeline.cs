namespace ChaCha20BLAKE2;

/// <summary>Writes each authentic chunk at its own offset, with zeros for the damaged ones before it.</summary>
internal sealed class SalvagingPipeline(
    Stream source, BadSectors badSectors, Stream destination, Payload payload, EncryptedFileOptions options)
    : ChunkPipeline<List<SalvagingPipeline.GoodRun>>(
        BlockReader.OfCiphertext(source, payload.Layout, badSectors), destination, options)
{
    private static readonly byte[] Zeros = new byte[16 * 1024];

    private readonly List<PlaintextRange> _lost = [];
    private EncryptedFileException? _firstError;
    private bool _hadLast;

    /// <param name="armorError">A fault that was found below the chunks, if any.</param>
    public SalvageReport Report(EncryptedFileException? armorError) => new(_lost)
    {
        Length = PlaintextDone,
        EndIsMissing = !_hadLast,
        Error = armorError ?? _firstError,
        ReadError = badSectors.FirstError,
    };

    protected override List<GoodRun> Transform(Block block, RentedBuffer output)
    {
        PayloadLayout layout = payload.Layout;
        List<GoodRun> runs = [];
        for (int done = 0; done <= block.Bytes.Length / layout.SealedChunkSize; done++)
        {
            int at = done * layout.ChunkSize;
            ChunkResult result = payload.Decrypt(output, at, block.Skip(done, layout));
            runs.Add(new((block.FirstChunk + done) * layout.ChunkSize, output.Memory.Slice(at, result.Length), result));
            if (result.HasLast)
            {
                break;
            }

            done += result.Length / layout.ChunkSize;
        }

        return runs;
    }

    protected override async ValueTask Deliver(Block block, List<GoodRun> result, IoMode io)
    {
        if (_hadLast)
        {
            _firstError ??= payload.AfterLast(block).Error;
            return;
        }

        foreach ((long offset, ReadOnlyMemory<byte> plaintext, ChunkResult chunks) in result)
        {
            // Zeros go out only before an authentic chunk, which an empty last one is too.
            if (chunks.Length > 0 || chunks.HasLast)
            {
                await FillGap(offset, io).ConfigureAwait(false);
                await Write(plaintext, plaintext.Length, io).ConfigureAwait(false);
            }

            _firstError ??= chunks.Error;
            _hadLast = chunks.HasLast;
        }
    }

    private async ValueTask FillGap(long end, IoMode io)
    {
        if (end > PlaintextDone)
        {
            _lost.Add(new PlaintextRange { Offset = PlaintextDone, Length = end - PlaintextDone });
        }

        while (end > PlaintextDone)
        {
            int count = (int)Math.Min(Zeros.Length, end - PlaintextDone);
            await Write(Zeros.AsMemory(0, count), count, io).ConfigureAwait(false);
        }
    }

    /// <summary>The authentic chunks up to a fault or the end of a block. There may be none.</summary>
    internal readonly record struct GoodRun(long Offset, ReadOnlyMemory<byte> Plaintext, ChunkResult Chunks);
}
