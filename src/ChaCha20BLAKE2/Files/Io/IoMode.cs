using System.Diagnostics;

namespace ChaCha20BLAKE2;

/// <summary>
/// Lets one method serve both a synchronous and an asynchronous call. In the first mode every task here is complete
/// when it is returned; in the second, no synchronous member of a stream is called.
/// </summary>
internal readonly record struct IoMode(bool IsAsync, CancellationToken Token)
{
    public static IoMode Sync(CancellationToken token) => new(false, token);

    public static IoMode Async(CancellationToken token) => new(true, token);

    /// <summary>The result of a method that ran in the synchronous mode.</summary>
    public static T Result<T>(ValueTask<T> task)
    {
        Debug.Assert(task.IsCompleted, "The synchronous mode never yields.");
        return task.GetAwaiter().GetResult();
    }

    /// <inheritdoc cref="Result{T}"/>
    public static void Result(ValueTask task)
    {
        Debug.Assert(task.IsCompleted, "The synchronous mode never yields.");
        task.GetAwaiter().GetResult();
    }

    public ValueTask<int> Read(Stream stream, Memory<byte> buffer)
    {
        Token.ThrowIfCancellationRequested();
        return IsAsync ? stream.ReadAsync(buffer, Token) : new(stream.Read(buffer.Span));
    }

    /// <summary>Reads until the buffer is full or the stream ends.</summary>
    public async ValueTask<int> Fill(Stream stream, Memory<byte> buffer)
    {
        int filled = 0;
        while (filled < buffer.Length && await Read(stream, buffer[filled..]).ConfigureAwait(false) is > 0 and int read)
        {
            filled += read;
        }

        return filled;
    }

    public async ValueTask Write(Stream stream, ReadOnlyMemory<byte> bytes)
    {
        Token.ThrowIfCancellationRequested();
        try
        {
            if (IsAsync)
            {
                await stream.WriteAsync(bytes, Token).ConfigureAwait(false);
            }
            else
            {
                stream.Write(bytes.Span);
            }
        }
        catch (ArgumentOutOfRangeException exception) when (stream is FileStream)
        {
            // This is how .NET reports EFBIG, as at 4 GiB on FAT32.
            throw new IOException("The output is larger than its file system or a limit allows.", exception);
        }
    }

    public ValueTask Flush(Stream stream)
    {
        if (IsAsync)
        {
            return new(stream.FlushAsync(Token));
        }

        stream.Flush();
        return default;
    }

    public ValueTask Close(Stream stream)
    {
        if (IsAsync)
        {
            return stream.DisposeAsync();
        }

        stream.Dispose();
        return default;
    }

    public ValueTask Wait(SemaphoreSlim semaphore)
    {
        if (IsAsync)
        {
            return new(semaphore.WaitAsync(Token));
        }

        semaphore.Wait(Token);
        return default;
    }

    /// <summary>The token ends the wait, and not the task.</summary>
    public ValueTask<T> Wait<T>(Task<T> task) =>
        IsAsync ? new(task.WaitAsync(Token)) : new(task.WaitAsync(Token).GetAwaiter().GetResult());

    /// <summary>Runs slow work that has no asynchronous form, off the thread of an asynchronous caller.</summary>
    public ValueTask<T> Block<T>(Func<T> work)
    {
        Token.ThrowIfCancellationRequested();
        return IsAsync ? new(Task.Run(work, Token)) : new(work());
    }

    /// <inheritdoc cref="Block{T}"/>
    public ValueTask<bool> Block(Action work) => Block(() =>
    {
        work();
        return true;
    });

    /// <summary>As <see cref="Block{T}"/>, for work so long that it would starve the thread pool.</summary>
    public ValueTask<T> BlockForLong<T>(Func<T> work)
    {
        const TaskCreationOptions OwnThread =
            TaskCreationOptions.LongRunning | TaskCreationOptions.RunContinuationsAsynchronously;
        Token.ThrowIfCancellationRequested();
        return IsAsync ? new(Task.Factory.StartNew(work, Token, OwnThread, TaskScheduler.Default)) : new(work());
    }
}
