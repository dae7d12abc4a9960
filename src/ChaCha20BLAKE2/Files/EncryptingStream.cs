namespace ChaCha20BLAKE2;

/// <summary>
/// Encrypts what is written to it into a .cb2 or age file. <b>Call <see cref="Complete"/> or
/// <see cref="CompleteAsync"/> to end the file.</b> Unlike <c>CryptoStream</c>, disposing does not: it leaves a file
/// that reads as truncated, so that a failure half-way never looks like success.
/// </summary>
/// <remarks>After an error or a cancellation every later call fails, since the file would have a gap.</remarks>
public sealed class EncryptingStream : Stream
{
    private readonly Stream _destination;
    private readonly bool _leaveOpen;
    private readonly CallGuard _guard;
    private readonly NewFile _file;
    private readonly RentedBuffer _plaintext = new();
    private readonly RentedBuffer _ciphertext = new();
    private int _buffered;
    private long _nextChunk;
    private bool _completed;

    /// <summary>Starts a file. Nothing is written yet, but a passphrase is stretched here, which takes time.</summary>
    /// <param name="destination">Where the encrypted file goes.</param>
    /// <param name="secret">The key, passphrase or recipients. It may be disposed once this returns.</param>
    /// <param name="options">The context, the armor, and the format and cost for a passphrase.</param>
    /// <param name="leaveOpen">Whether <paramref name="destination"/> stays open when this stream is disposed.</param>
    public EncryptingStream(
        Stream destination, FileSecret secret, EncryptedFileOptions? options = null, bool leaveOpen = false)
    {
        StreamArguments.CheckDestination(destination);
        ArgumentNullException.ThrowIfNull(secret);
        options = EncryptedFileOptions.WithoutRange(options);
        _file = IoMode.Result(NewFile.Start(destination, secret, options, replaced: null, IoMode.Sync(default)));
        _guard = new CallGuard(this, Release);
        _destination = destination;
        _leaveOpen = leaveOpen;
    }

    /// <inheritdoc/>
    public override bool CanRead => false;

    /// <inheritdoc/>
    public override bool CanSeek => false;

    /// <inheritdoc/>
    public override bool CanWrite => !_guard.IsDisposed;

    /// <summary>Not supported.</summary>
    public override long Length => throw OnlyAppends();

    /// <summary>Not supported.</summary>
    public override long Position
    {
        get => throw OnlyAppends();
        set => throw OnlyAppends();
    }

    /// <inheritdoc/>
    public override void Write(ReadOnlySpan<byte> buffer)
    {
        using CallGuard.Call call = _guard.Enter(carriesData: true);
        ThrowIfCompleted();
        while (Take(buffer, out int taken))
        {
            buffer = buffer[taken..];
            IoMode.Result(Send(IoMode.Sync(default)));
        }
    }

    /// <inheritdoc/>
    public override async ValueTask WriteAsync(
        ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default)
    {
        using CallGuard.Call call = _guard.Enter(carriesData: true);
        ThrowIfCompleted();
        if (cancellationToken.IsCancellationRequested)
        {
            _guard.Fail(new OperationCanceledException(cancellationToken));
            _guard.ThrowIfUnusable();
        }

        while (Take(buffer.Span, out int taken))
        {
            buffer = buffer[taken..];
            await Send(IoMode.Async(cancellationToken)).ConfigureAwait(false);
        }
    }

    /// <inheritdoc/>
    public override void Write(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        Write(buffer.AsSpan(offset, count));
    }

    /// <inheritdoc/>
    public override Task WriteAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken)
    {
        ValidateBufferArguments(buffer, offset, count);
        return WriteAsync(buffer.AsMemory(offset, count), cancellationToken).AsTask();
    }

    /// <inheritdoc/>
    public override void WriteByte(byte value) => Write(new ReadOnlySpan<byte>(in value));

    /// <inheritdoc/>
    public override IAsyncResult BeginWrite(
        byte[] buffer, int offset, int count, AsyncCallback? callback, object? state) =>
        TaskToAsyncResult.Begin(WriteAsync(buffer, offset, count), callback, state);

    /// <inheritdoc/>
    public override void EndWrite(IAsyncResult asyncResult) => TaskToAsyncResult.End(asyncResult);

    /// <summary>Writes the chunks that cannot be the last, and flushes the destination. The rest stays.</summary>
    public override void Flush() => IoMode.Result(Flush(IoMode.Sync(default), endsFile: false));

    /// <inheritdoc cref="Flush()"/>
    public override Task FlushAsync(CancellationToken cancellationToken) =>
        Flush(IoMode.Async(cancellationToken), endsFile: false).AsTask();

    /// <summary>Ends the file and flushes the destination. A second call does nothing.</summary>
    public void Complete() => IoMode.Result(Flush(IoMode.Sync(default), endsFile: true));

    /// <inheritdoc cref="Complete"/>
    public Task CompleteAsync(CancellationToken cancellationToken = default) =>
        Flush(IoMode.Async(cancellationToken), endsFile: true).AsTask();

    /// <summary>Not supported.</summary>
    public override int Read(byte[] buffer, int offset, int count) => throw OnlyAppends();

    /// <summary>Not supported.</summary>
    public override long Seek(long offset, SeekOrigin origin) => throw OnlyAppends();

    /// <summary>Not supported.</summary>
    public override void SetLength(long value) => throw OnlyAppends();

    /// <summary>Wipes what is buffered without writing it. Only <see cref="CompleteAsync"/> ends the file.</summary>
    public override async ValueTask DisposeAsync()
    {
        if (_guard.Close() && !_leaveOpen)
        {
            await _destination.DisposeAsync().ConfigureAwait(false);
        }

        await base.DisposeAsync().ConfigureAwait(false);
    }

    /// <summary>Wipes what is buffered without writing it. Only <see cref="Complete"/> ends the file.</summary>
    protected override void Dispose(bool disposing)
    {
        if (disposing && _guard.Close() && !_leaveOpen)
        {
            _destination.Dispose();
        }

        base.Dispose(disposing);
    }

    private static NotSupportedException OnlyAppends() => new("An EncryptingStream is only written to, in order.");

    private void ThrowIfCompleted()
    {
        if (_completed)
        {
            throw new InvalidOperationException("The file is already complete.");
        }
    }

    /// <returns>Whether the buffer now holds a block.</returns>
    private bool Take(ReadOnlySpan<byte> bytes, out int taken)
    {
        int full = PayloadLayout.BlockSize + _file.Payload.Layout.Lookahead;
        taken = Math.Min(bytes.Length, full - _buffered);
        bytes[..taken].CopyTo(_plaintext.Reserve(_buffered + taken).Span[_buffered..]);
        _buffered += taken;
        return _buffered == full;
    }

    private async ValueTask Flush(IoMode io, bool endsFile)
    {
        using CallGuard.Call call = _guard.Enter();
        if (!_completed)
        {
            // Set first, since the last chunk's nonce is spent even if the chunk fails to go out.
            _completed = endsFile;
            await Send(io, flush: true, endsFile).ConfigureAwait(false);
        }
    }

    /// <summary>Encrypts and writes the whole chunks in the buffer, or all of it to end the file.</summary>
    private async ValueTask Send(IoMode io, bool flush = false, bool endsFile = false)
    {
        try
        {
            await _file.Begin(io).ConfigureAwait(false);
            int chunks = (int)_file.Payload.Layout.ChunksBeforeLast(_buffered);
            int length = endsFile ? _buffered : chunks * _file.Payload.Layout.ChunkSize;
            if (length > 0 || endsFile)
            {
                ReadOnlyMemory<byte> sealedChunks =
                    _file.Payload.Encrypt(_ciphertext, new Block(_nextChunk, _plaintext.Memory[..length], endsFile));
                _nextChunk += chunks;
                _plaintext.Span[length.._buffered].CopyTo(_plaintext.Span);
                _buffered -= length;
                await io.Write(_file.Chunks, sealedChunks).ConfigureAwait(false);
            }

            if (endsFile)
            {
                await _file.End(io).ConfigureAwait(false);
            }
            else if (flush)
            {
                await _file.Flush(io).ConfigureAwait(false);
            }
        }
        catch (Exception exception)
        {
            _guard.Fail(exception);
            throw;
        }
    }

    private void Release()
    {
        _file.Dispose();
        _plaintext.Dispose();
        _ciphertext.Dispose();
    }
}
