namespace ChaCha20BLAKE2;

/// <summary>Gives an encrypted file to whoever reads it.</summary>
internal sealed class CiphertextStream : Stream
{
    private readonly ICiphertext _file;
    private readonly Stream? _sourceToClose;
    private readonly CallGuard _guard;
    private long _position;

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
        get => _position;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            using CallGuard.Call call = _guard.Enter();
            if (!_file.CanSeek)
            {
                throw new NotSupportedException("The source cannot seek, or the file is armored.");
            }

            _position = value;
            _ready = default;
        }
    }

    public override int Read(Span<byte> buffer)
    {
        using CallGuard.Call call = _guard.Enter();
        int done = 0;
        while (WantsMore(done, buffer.Length) && (!_ready.IsEmpty || IoMode.Result(Load(done, IoMode.Sync(default)))))
        {
            done += Take(buffer[done..]);
        }

        _position += done;
        return done;
    }

    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        using CallGuard.Call call = _guard.Enter();
        cancellationToken.ThrowIfCancellationRequested();
        int done = 0;
        while (WantsMore(done, buffer.Length)
            && (!_ready.IsEmpty || await Load(done, IoMode.Async(cancellationToken)).ConfigureAwait(false)))
        {
            done += Take(buffer.Span[done..]);
        }

        _position += done;
        return done;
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

    /// <summary>From a file it fills the buffer. From a pipe it gives what it has, and does not wait for more.</summary>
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
