using System.Runtime.ExceptionServices;

namespace ChaCha20BLAKE2;

/// <summary>
/// Moves chunks from one stream to another on several threads. Each worker reads a block, transforms it and writes it
/// in its turn, so the block stays in one core's cache, and one worker's I/O overlaps the others' cryptography.
/// </summary>
internal abstract class ChunkPipeline(Stream source, Stream destination, EncryptedFileOptions options)
{
    /// <summary>A worker's two buffers come to 512 KiB, which fits the L2 cache of most current cores.</summary>
    protected const int ChunksPerBlock = ChunkCipher.GroupSize;

    private const int MostWorkers = 64;

    // One core still gets two workers, so that it has work while it waits for I/O.
    private readonly int _maxWorkers = OperatingSystem.IsBrowser()
        ? 1
        : Math.Min(options.MaxDegreeOfParallelism ?? Math.Max(2, Environment.ProcessorCount), MostWorkers);

    // These three change only in the turn to read.
    private readonly List<Task> _otherWorkers = [];
    private long _blocksRead;
    private bool _allRead;

    // This changes only in the turn to write.
    private long _plaintextDone;

    private readonly List<RentedBuffer> _buffers = [];
    private Exception? _failure;

    /// <summary>The size of a whole chunk in the source.</summary>
    protected abstract int InputChunkSize { get; }

    /// <summary>The chunk at which the source stands.</summary>
    protected long FirstChunk { get; init; }

    /// <summary>The chunk before which to stop, if the source goes on that far.</summary>
    protected long EndChunk { get; init; } = long.MaxValue;

    /// <returns>The bytes of plaintext that went through.</returns>
    public async ValueTask<long> Run(IoMode io)
    {
        using (var turns = new Turns(_maxWorkers, io.Token))
        {
            await Work(turns, io with { Token = turns.Token }).ConfigureAwait(false);

            // No worker may touch a stream after the call has returned. A worker adds another only before it ends.
            for (int i = 0; OtherWorker(i) is { } worker; i++)
            {
                if (io.IsAsync)
                {
                    await worker.ConfigureAwait(false);
                }
                else
                {
                    worker.Wait(CancellationToken.None);
                }
            }
        }

        // The pool keeps a returned buffer for the thread that returns it, so a worker's would be lost with its thread.
        _buffers.ForEach(buffer => buffer.Dispose());

        if (_failure is not null)
        {
            io.Token.ThrowIfCancellationRequested();
            ExceptionDispatchInfo.Throw(_failure);
        }

        await io.Flush(destination).ConfigureAwait(false);
        return _plaintextDone;
    }

    /// <summary>Called on many threads at once.</summary>
    /// <returns>What to write, how much plaintext that stands for, and the error to throw after writing it.</returns>
    protected abstract (ReadOnlyMemory<byte> Bytes, ChunkResult Plaintext) Transform(Block block);

    private async Task Work(Turns turns, IoMode io)
    {
        try
        {
            RentedBuffer input = Rent(InputChunkSize), output = Rent(ChunkCipher.CiphertextSize);
            while (true)
            {
                await io.Wait(turns.ToRead).ConfigureAwait(false);
                if (_allRead)
                {
                    turns.ToRead.Release();
                    return;
                }

                long number = _blocksRead++;
                long first = FirstChunk + (number * ChunksPerBlock);
                int wanted = (int)Math.Min(ChunksPerBlock, EndChunk - first) * InputChunkSize;
                int read = await io.Fill(source, input.Memory[..wanted]).ConfigureAwait(false);
                _allRead = read < wanted || EndChunk - first <= ChunksPerBlock;
                if (!_allRead && number + 1 < _maxWorkers)
                {
                    AddWorker(turns, io);
                }

                turns.ToRead.Release();

                (ReadOnlyMemory<byte> bytes, ChunkResult plaintext) =
                    Transform(new Block(first, input.Memory[..read], output.Memory, EndsFile: read < wanted));

                await io.Wait(turns.ToWrite(number)).ConfigureAwait(false);
                if (!bytes.IsEmpty)
                {
                    await io.Write(destination, bytes).ConfigureAwait(false);
                }

                _plaintextDone += plaintext.Error is null ? plaintext.Length : throw plaintext.Error;
                options.Progress?.Report(_plaintextDone);
                turns.ToWrite(number + 1).Release();
            }
        }
        catch (Exception exception)
        {
            // The turn that this worker held is never passed on, so nothing is read or written past a failure.
            Interlocked.CompareExchange(ref _failure, exception, null);
            turns.Stop();
        }
    }

    private RentedBuffer Rent(int chunkSize)
    {
        lock (_buffers)
        {
            _buffers.Add(new RentedBuffer(ChunksPerBlock * chunkSize));
            return _buffers[^1];
        }
    }

    /// <summary>Workers start one for each block read, so a small file starts none.</summary>
    private void AddWorker(Turns turns, IoMode io)
    {
        lock (_otherWorkers)
        {
            // A synchronous worker blocks, and so gets a thread of its own.
            _otherWorkers.Add(Task.Factory.StartNew(
                () => Work(turns, io),
                CancellationToken.None,
                io.IsAsync ? TaskCreationOptions.None : TaskCreationOptions.LongRunning,
                TaskScheduler.Default).Unwrap());
        }
    }

    private Task? OtherWorker(int index)
    {
        lock (_otherWorkers)
        {
            return index < _otherWorkers.Count ? _otherWorkers[index] : null;
        }
    }
}
