using System.Collections.Concurrent;
using System.Runtime.ExceptionServices;

namespace ChaCha20BLAKE2;

/// <summary>
/// Moves chunks from one stream to another on several threads. Each worker reads a block, transforms it and writes it
/// in its turn, so the block stays in one core's cache, and one worker's I/O overlaps the others' cryptography.
/// </summary>
internal abstract class ChunkPipeline<TResult>(BlockReader reader, Stream destination, EncryptedFileOptions options)
{
    private const int MostWorkers = 64;

    // One core still gets two workers, so that it has work while it waits for I/O.
    private readonly int _maxWorkers = OperatingSystem.IsBrowser()
        ? 1
        : Math.Min(options.MaxDegreeOfParallelism ?? Math.Max(2, Environment.ProcessorCount), MostWorkers);

    private readonly ConcurrentQueue<Task> _otherWorkers = [];
    private readonly ConcurrentQueue<RentedBuffer> _buffers = [];

    // It changes only in the turn to read.
    private long _blocksRead;
    private Exception? _failure;

    /// <summary>The bytes of plaintext that have gone through. It changes only in the turn to write.</summary>
    protected long PlaintextDone { get; private set; }

    /// <returns>The bytes of plaintext that went through.</returns>
    public async ValueTask<long> Run(IoMode io)
    {
        using (var turns = new Turns(_maxWorkers, io.Token))
        {
            await Work(turns, io with { Token = turns.Token }).ConfigureAwait(false);

            // No worker may touch a stream after the call has returned. A worker adds another only before it ends.
            while (_otherWorkers.TryDequeue(out Task? worker))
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
        Array.ForEach([.. _buffers], buffer => buffer.Dispose());

        if (_failure is not null)
        {
            io.Token.ThrowIfCancellationRequested();
            ExceptionDispatchInfo.Throw(_failure);
        }

        return PlaintextDone;
    }

    /// <summary>Does the work on a block. Called on many threads at once.</summary>
    protected abstract TResult Transform(Block block, RentedBuffer output);

    /// <summary>Writes what came of a block. Called for one block at a time, in order.</summary>
    protected abstract ValueTask Deliver(Block block, TResult result, IoMode io);

    protected async ValueTask Write(ReadOnlyMemory<byte> bytes, long plaintextLength, IoMode io)
    {
        if (!bytes.IsEmpty)
        {
            await io.Write(destination, bytes).ConfigureAwait(false);
        }

        PlaintextDone += plaintextLength;
    }

    private async Task Work(Turns turns, IoMode io)
    {
        try
        {
            RentedBuffer input = new(), output = new();
            _buffers.Enqueue(input);
            _buffers.Enqueue(output);
            while (true)
            {
                await io.Wait(turns.ToRead).ConfigureAwait(false);
                if (reader.IsDone && _blocksRead > 0)
                {
                    turns.ToRead.Release();
                    return;
                }

                long number = _blocksRead++;
                Block block = await Read(input, turns.ToWrite(number), io).ConfigureAwait(false);
                if (!reader.IsDone && number + 1 < _maxWorkers)
                {
                    AddWorker(turns, io);
                }

                turns.ToRead.Release();

                TResult result = Transform(block, output);

                await io.Wait(turns.ToWrite(number)).ConfigureAwait(false);
                await Deliver(block, result, io).ConfigureAwait(false);
                options.Progress?.Report(PlaintextDone);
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

    private async ValueTask<Block> Read(RentedBuffer input, SemaphoreSlim turnToWrite, IoMode io)
    {
        try
        {
            return await reader.Read(input, io).ConfigureAwait(false);
        }
        catch (EncryptedFileException)
        {
            // Damage below the chunks, as in armor, stands after the blocks that others still have to write.
            await io.Wait(turnToWrite).ConfigureAwait(false);
            throw;
        }
    }

    /// <summary>One for each block read, so a small file starts none. One that blocks gets its own thread.</summary>
    private void AddWorker(Turns turns, IoMode io)
    {
        try
        {
            _otherWorkers.Enqueue(Task.Factory.StartNew(
                () => Work(turns, io),
                CancellationToken.None,
                io.IsAsync ? TaskCreationOptions.None : TaskCreationOptions.LongRunning,
                TaskScheduler.Default).Unwrap());
        }
        catch (TaskSchedulerException) when (!io.IsAsync)
        {
            // The system allows no more threads, and those that run will do.
        }
    }
}
