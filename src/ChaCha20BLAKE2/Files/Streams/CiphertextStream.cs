using System.Diagnostics.CodeAnalysis;

namespace ChaCha20BLAKE2;

/// <summary>Gives an encrypted file to whoever reads it.</summary>
/// <remarks>
/// When a connection breaks, HttpClient reports it without waiting for its read of the body, and an SDK rewinds at once
/// to try again. So a seek is noted for the next read, which waits its turn, and it cancels a read that is loading,
/// so that the attempt that was given up goes no further.
/// </remarks>
[SuppressMessage("Usage", "CA2213", Justification = "Disposing the semaphore would strand the reads that wait on it.")]
internal sealed class CiphertextStream : Stream
{
    private const long NoSeek = -1;

    private readonly ICiphertext _file;
    private readonly Stream? _sourceToClose;
    private readonly CallGuard _guard;
    private readonly SemaphoreSlim _turn = new(1);
    private long _position;
    private long _sought = NoSeek;

    // The bytes at the position that the file has already given.
    private ReadOnlyMemory<byte> _ready;

    public CiphertextStream(ICiphertext file, Stream? sourceToClose)
    {
        _file = file;
        _sourceToClose = sourceToClose;
        _guard = new CallGuard(this, file.Dispose);
    }

    public override bool CanRead => !_guard.IsDisposed;

    public override bool CanSeek => CanRead && _file.CanSeek;

    public override bool CanWrite => false;

    public override long Length
    {
        get
        {
            _guard.ThrowIfDisposed();
            if (_file.Length is not { } length)
            {
                throw new NotSupportedException("The source cannot seek, and the options declare no Length.");
            }

            return length;
        }
    }

    public override long Position
    {
        get => Volatile.Read(ref _sought) is not NoSeek and long sought ? sought : _position;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            _guard.ThrowIfUnusable();
            if (!_file.CanSeek)
            {
                throw new NotSupportedException("The source cannot seek, or the file is armored.");
            }

            Volatile.Write(ref _sought, value);
        }
    }

    public override int Read(Span<byte> buffer)
    {
        IoMode io = IoMode.Sync(default);
        _turn.Wait();
        try
        {
            using CallGuard.Call call = _guard.Enter();
            ApplySeek();
            int done = 0;
            while (WantsMore(done, buffer.Length) && (!_ready.IsEmpty || IoMode.Result(Load(done, io))))
            {
                done += Take(buffer[done..]);
            }

            _position += done;
            return done;
        }
        finally
        {
            _turn.Release();
        }
    }

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        IoMode io = IoMode.Async(cancellationToken);
        await _turn.WaitAsync(cancellationToken).ConfigureAwait(false);
        try
        {
            using CallGuard.Call call = _guard.Enter();
            ApplySeek();
            int done = 0;
            while (WantsMore(done, buffer.Length) && (!_ready.IsEmpty || await Load(done, io).ConfigureAwait(false)))
            {
                done += Take(buffer.Span[done..]);
            }

            _position += done;
            return done;
        }
        finally
        {
            _turn.Release();
        }
    }

    public override int Read(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        return Read(buffer.AsSpan(offset, count));
    }

    public override Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken)
    {
        ValidateBufferArguments(buffer, offset, count);
        return ReadAsync(buffer.AsMemory(offset, count), cancellationToken).AsTask();
    }

    public override IAsyncResult BeginRead(
        byte[] buffer, int offset, int count, AsyncCallback? callback, object? state) =>
        TaskToAsyncResult.Begin(ReadAsync(buffer, offset, count), callback, state);

    public override int EndRead(IAsyncResult asyncResult) => TaskToAsyncResult.End<int>(asyncResult);

    public override long Seek(long offset, SeekOrigin origin) => Position = SeekTarget.Of(this, offset, origin);

    public override void Flush()
    {
    }

    public override void Write(byte[] buffer, int offset, int count) => throw OnlyReads();

    public override void SetLength(long value) => throw OnlyReads();

    public override async ValueTask DisposeAsync()
    {
        if (_guard.Close() && _sourceToClose is not null)
        {
            await _sourceToClose.DisposeAsync().ConfigureAwait(false);
        }

        await base.DisposeAsync().ConfigureAwait(false);
    }

    protected override void Dispose(bool disposing)
    {
        if (disposing && _guard.Close())
        {
            _sourceToClose?.Dispose();
        }

        base.Dispose(disposing);
    }

    private static NotSupportedException OnlyReads() => new("The stream of EncryptOnRead cannot be written to.");

    private void ApplySeek()
    {
        if (Interlocked.Exchange(ref _sought, NoSeek) is not NoSeek and long sought)
        {
            _position = sought;
            _ready = default;
        }
    }

    /// <summary>A file fills the buffer. A pipe gives what is ready, and does not wait for more.</summary>
    private bool WantsMore(int done, int wanted) => done < wanted && (done == 0 || _file.CanSeek);

    private int Take(Span<byte> buffer)
    {
        int count = Math.Min(buffer.Length, _ready.Length);
        _ready.Span[..count].CopyTo(buffer);
        _ready = _ready[count..];
        return count;
    }

    /// <returns>False at the end of the file.</returns>
    private async ValueTask<bool> Load(int done, IoMode io)
    {
        try
        {
            _ready = await _file.Read(_position + done, io).ConfigureAwait(false);
            if (Volatile.Read(ref _sought) != NoSeek)
            {
                throw new OperationCanceledException("The stream was moved while this read was under way.");
            }

            return !_ready.IsEmpty;
        }
        catch (Exception exception) when (exception is not OperationCanceledException || !_file.CanSeek)
        {
            // A pipe whose read was cancelled may have dropped bytes, or may seem to end, and no tag would show it.
            _guard.Fail(exception);
            throw;
        }
    }
}
