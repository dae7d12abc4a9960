namespace ChaCha20BLAKE2;

/// <summary>Writes each authentic chunk at its own offset, with zeros for the damaged ones before it.</summary>
internal sealed class SalvagingPipeline(
    Stream source, BadSectors badSectors, Stream destination, Payload payload, EncryptedFileOptions options)
    : ChunkPipeline<List<SalvagingPipeline.GoodRun>>(
        BlockReader.OfCiphertext(source, payload.Layout, badSectors), destination, options)
{
    /// <summary>The most added bytes that are looked past for a short last chunk. Each costs a tag's check.</summary>
    private const int MostAdded = 4096;

    private static readonly byte[] Zeros = new byte[16 * 1024];

    private readonly IProgress<long>? _progress = options.Progress;
    private readonly List<PlaintextRange> _lost = [];
    private EncryptedFileException? _firstError;
    private bool _hadLast;
    private long _fileLength = payload.Layout.Start;

    // The latest two chunks that failed. If bytes were added to the file, one of them starts with its last chunk.
    private Block[] _suspects = [];

    /// <param name="errorBelow">Gives a fault that was found below the chunks, as in armor.</param>
    /// <param name="io">How to read and write.</param>
    public async ValueTask<SalvageReport> Salvage(Func<EncryptedFileException?> errorBelow, IoMode io)
    {
        await Run(io).ConfigureAwait(false);
        using var output = new RentedBuffer();
        if (!_hadLast && FindLastChunk(output) is { } last)
        {
            await Deliver(last, io).ConfigureAwait(false);
            _progress?.Report(PlaintextDone);
        }

        if (_hadLast && _lost.Count == 0)
        {
            _firstError = payload.Layout.Excess(PlaintextDone, _fileLength);
        }

        return new(_lost)
        {
            Length = PlaintextDone,
            EndIsMissing = !_hadLast,
            Error = errorBelow() ?? _firstError,
            ReadError = badSectors.FirstError,
        };
    }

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
        _fileLength += block.Bytes.Length;
        foreach (GoodRun run in result.TakeWhile(_ => !_hadLast))
        {
            await Deliver(run, io).ConfigureAwait(false);
        }

        PayloadLayout layout = payload.Layout;
        int whole = block.Bytes.Length / layout.SealedChunkSize;
        for (int i = Math.Max(0, whole - 1); i <= whole && !_hadLast; i++)
        {
            ReadOnlyMemory<byte> rest = block.Skip(i, layout).Bytes;
            if (!rest.IsEmpty && (block.FirstChunk + i) * layout.ChunkSize >= PlaintextDone)
            {
                byte[] copy = rest[..Math.Min(rest.Length, layout.SealedChunkSize)].ToArray();
                _suspects = [.. _suspects.TakeLast(1), new(block.FirstChunk + i, copy, EndsFile: true)];
            }
        }
    }

    private async ValueTask Deliver(GoodRun run, IoMode io)
    {
        // Zeros go out only before an authentic chunk, which an empty last one is too.
        if (run.Chunks.Length > 0 || run.Chunks.HasLast)
        {
            await FillGap(run.Offset, io).ConfigureAwait(false);
            await Write(run.Plaintext, run.Plaintext.Length, io).ConfigureAwait(false);
        }

        _firstError ??= run.Chunks.Error;
        _hadLast = run.Chunks.HasLast;
    }

    /// <summary>Only its tag tells where a short chunk ends, so each length is tried.</summary>
    private GoodRun? FindLastChunk(RentedBuffer output)
    {
        foreach (Block suspect in _suspects)
        {
            long shortest = Math.Max(1, _fileLength - MostAdded - payload.Layout.OffsetOf(suspect.FirstChunk));
            for (int length = suspect.Bytes.Length; length >= shortest; length--)
            {
                ChunkResult result = payload.Decrypt(output, 0, suspect with { Bytes = suspect.Bytes[..length] });
                if (result.HasLast)
                {
                    return new(suspect.FirstChunk * payload.Layout.ChunkSize, output.Memory[..result.Length], result);
                }
            }
        }

        return null;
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
