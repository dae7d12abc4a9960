namespace ChaCha20BLAKE2.Files.Tests;

/// <summary>A stream in memory that can be made awkward, and that records how it is used.</summary>
public sealed class WatchedStream(Stream inner) : Stream
{
    private int _active;
    private bool _disposing;

    public WatchedStream(byte[] bytes)
        : this(new MemoryStream(bytes))
    {
    }

    public WatchedStream()
        : this(new MemoryStream())
    {
    }

    public bool Seekable { get; init; }

    public int MostPerRead { get; init; } = int.MaxValue;

    /// <summary>As in ASP.NET Core: synchronous calls throw, and the others do not complete at once.</summary>
    public bool AsyncOnly { get; init; }

    /// <summary>Runs before each read, write and flush, with the number of such calls before it.</summary>
    public Action<int> BeforeCall { get; init; }

    public int Calls { get; private set; }

    public long BytesRead { get; set; }

    public List<int> WriteSizes { get; } = [];

    public int Flushes { get; private set; }

    public bool IsDisposed { get; private set; }

    public byte[] Bytes => ((MemoryStream)inner).ToArray();

    public override bool CanRead => true;

    public override bool CanWrite => true;

    public override bool CanSeek => Seekable;

    public override long Length => Seeking.Length;

    public override long Position
    {
        get => Seeking.Position;
        set => Seeking.Position = value;
    }

    private Stream Seeking => Seekable ? inner : throw new NotSupportedException();

    public override int Read(byte[] buffer, int offset, int count) => Sync(() => Take(buffer.AsMemory(offset, count)));

    public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
        Async(() => Take(buffer), cancellationToken);

    public override void Write(byte[] buffer, int offset, int count) => Sync(() => Put(buffer.AsMemory(offset, count)));

    public override async ValueTask WriteAsync(
        ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
        await Async(() => Put(buffer), cancellationToken);

    public override void Flush() => Sync(() => Flushes++);

    public override Task FlushAsync(CancellationToken cancellationToken) =>
        Async(() => Flushes++, cancellationToken).AsTask();

    public override long Seek(long offset, SeekOrigin origin) => Seeking.Seek(offset, origin);

    public override void SetLength(long value) => throw new NotSupportedException();

    public override ValueTask DisposeAsync()
    {
        _disposing = true;
        return base.DisposeAsync();
    }

    protected override void Dispose(bool disposing)
    {
        Assert.False(AsyncOnly && !_disposing, "The stream was disposed synchronously.");
        IsDisposed = true;
        base.Dispose(disposing);
    }

    private int Take(Memory<byte> buffer)
    {
        int read = inner.Read(buffer.Span[..Math.Min(buffer.Length, MostPerRead)]);
        BytesRead += read;
        return read;
    }

    private int Put(ReadOnlyMemory<byte> bytes)
    {
        WriteSizes.Add(bytes.Length);
        inner.Write(bytes.Span);
        return bytes.Length;
    }

    private int Sync(Func<int> work)
    {
        Assert.False(AsyncOnly, "A synchronous call was made.");
        return Alone(work, default);
    }

    private async ValueTask<int> Async(Func<int> work, CancellationToken token)
    {
        if (AsyncOnly && MostPerRead > 1)
        {
            await Task.Yield();
        }

        return Alone(work, token);
    }

    private int Alone(Func<int> work, CancellationToken token)
    {
        Assert.True(Interlocked.Increment(ref _active) == 1, "Two calls overlapped.");
        try
        {
            int call = Calls++;
            BeforeCall?.Invoke(call);
            token.ThrowIfCancellationRequested();
            return work();
        }
        finally
        {
            Interlocked.Decrement(ref _active);
        }
    }
}
