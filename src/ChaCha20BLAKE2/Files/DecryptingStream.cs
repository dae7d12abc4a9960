namespace ChaCha20BLAKE2;

/// <summary>
/// Reads the plaintext of a .cb2 or age file, and seeks in it if its source can and it has no armor. No byte is
/// returned before its chunk has been checked, and neither the length nor the end before the last chunk has.
/// </summary>
/// <remarks>
/// A damaged or truncated file throws <see cref="EncryptedFileException"/> when a read gets that far. A bad last chunk
/// also fails <see cref="Length"/>, which <see cref="Stream.CopyTo(Stream)"/> asks for first. After an error every
/// later read fails, except by <see cref="ReadAt"/>; a cancelled read may be tried again.
/// </remarks>
public sealed class DecryptingStream : Stream
{
    private readonly Stream _source;
    private readonly bool _leaveOpen;
    private readonly Payload _payload;
    private readonly IChunkSource _chunks;
    private readonly PlaintextWindow _window;
    private readonly CallGuard _guard;
    private long _position;
    private bool _readingOn = true;

    private DecryptingStream(Stream source, bool leaveOpen, Payload payload, IChunkSource chunks)
    {
        _source = source;
        _leaveOpen = leaveOpen;
        _payload = payload;
        _chunks = chunks;
        _window = new PlaintextWindow(payload);
        _guard = new CallGuard(this, Release);
    }

    /// <inheritdoc/>
    public override bool CanRead => !_guard.IsDisposed;

    /// <summary>
    /// Whether the source can seek and has no armor. <see cref="Length"/> and <see cref="ReadAt"/> need that too.
    /// </summary>
    public override bool CanSeek => CanRead && _chunks is SeekableChunkSource;

    /// <inheritdoc/>
    public override bool CanWrite => false;

    /// <summary>The length of the plaintext. This does no I/O.</summary>
    /// <exception cref="EncryptedFileException">The last chunk is damaged or missing.</exception>
    public override long Length
    {
        get
        {
            _guard.ThrowIfUnusable();
            try
            {
                return RequireSeeking().GetLength();
            }
            catch (EncryptedFileException exception)
            {
                _guard.Fail(exception);
                throw;
            }
        }
    }

    /// <summary>The position in the plaintext. Setting it does no I/O.</summary>
    public override long Position
    {
        get => _position;
        set
        {
            ArgumentOutOfRangeException.ThrowIfNegative(value);
            using CallGuard.Call call = _guard.Enter();
            RequireSeeking();
            _readingOn &= value == _position;
            _position = value;
        }
    }

    /// <summary>Reads the header of an encrypted file and unlocks it.</summary>
    /// <param name="source">A stream that stands at the start of the file, and ends where the file ends.</param>
    /// <param name="secret">The key, passphrase or identities. It may be disposed once the stream is open.</param>
    /// <param name="options">The context, and the limits on a passphrase's cost.</param>
    /// <param name="leaveOpen">
    /// Whether <paramref name="source"/> stays open when this stream is disposed, or when it fails to open.
    /// </param>
    /// <exception cref="EncryptedFileException">The header is refused, or the secret does not open it.</exception>
    public static DecryptingStream Open(
        Stream source, FileSecret secret, EncryptedFileOptions? options = null, bool leaveOpen = false) =>
        IoMode.Result(Open(source, secret, options, leaveOpen, IoMode.Sync(default)));

    /// <inheritdoc cref="Open(Stream, FileSecret, EncryptedFileOptions?, bool)"/>
    public static Task<DecryptingStream> OpenAsync(
        Stream source,
        FileSecret secret,
        EncryptedFileOptions? options = null,
        bool leaveOpen = false,
        CancellationToken cancellationToken = default) =>
        Open(source, secret, options, leaveOpen, IoMode.Async(cancellationToken)).AsTask();

    /// <inheritdoc/>
    public override int Read(Span<byte> buffer)
    {
        using CallGuard.Call call = _guard.Enter();
        return Advance(Read(_window, buffer, _position));
    }

    /// <inheritdoc/>
    public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
    {
        using CallGuard.Call call = _guard.Enter();
        return Advance(await ReadAsync(_window, buffer, _position, cancellationToken).ConfigureAwait(false));
    }

    /// <summary>
    /// Reads at an offset, and leaves the position alone. Any number of threads may do so at once. It fails only for
    /// the chunks that it touches, and its failure leaves the stream as it was.
    /// </summary>
    /// <param name="buffer">Where the plaintext goes.</param>
    /// <param name="offset">Where in the plaintext to read.</param>
    /// <returns>The bytes read, which fill the buffer unless the file ends first.</returns>
    public int ReadAt(Span<byte> buffer, long offset)
    {
        using PlaintextWindow own = WindowFor(offset);
        return Read(own, buffer, offset);
    }

    /// <inheritdoc cref="ReadAt"/>
    public async ValueTask<int> ReadAtAsync(
        Memory<byte> buffer, long offset, CancellationToken cancellationToken = default)
    {
        using PlaintextWindow own = WindowFor(offset);
        return await ReadAsync(own, buffer, offset, cancellationToken).ConfigureAwait(false);
    }

    /// <inheritdoc/>
    public override int Read(byte[] buffer, int offset, int count)
    {
        ValidateBufferArguments(buffer, offset, count);
        return Read(buffer.AsSpan(offset, count));
    }

    /// <inheritdoc/>
    public override Task<int> ReadAsync(byte[] buffer, int offset, int count, CancellationToken cancellationToken)
    {
        ValidateBufferArguments(buffer, offset, count);
        return ReadAsync(buffer.AsMemory(offset, count), cancellationToken).AsTask();
    }

    /// <inheritdoc/>
    public override int ReadByte()
    {
        byte value = 0;
        return Read(new Span<byte>(ref value)) == 1 ? value : -1;
    }

    /// <inheritdoc/>
    public override IAsyncResult BeginRead(
        byte[] buffer, int offset, int count, AsyncCallback? callback, object? state) =>
        TaskToAsyncResult.Begin(ReadAsync(buffer, offset, count), callback, state);

    /// <inheritdoc/>
    public override int EndRead(IAsyncResult asyncResult) => TaskToAsyncResult.End<int>(asyncResult);

    /// <inheritdoc/>
    public override long Seek(long offset, SeekOrigin origin) => Position = SeekTarget.Of(this, offset, origin);

    /// <summary>Does nothing.</summary>
    public override void Flush()
    {
    }

    /// <summary>Does nothing.</summary>
    public override Task FlushAsync(CancellationToken cancellationToken) => Task.CompletedTask;

    /// <summary>Not supported.</summary>
    public override void Write(byte[] buffer, int offset, int count) => throw OnlyReads();

    /// <summary>Not supported.</summary>
    public override void SetLength(long value) => throw OnlyReads();

    /// <inheritdoc/>
    public override async ValueTask DisposeAsync()
    {
        if (_guard.Close() && !_leaveOpen)
        {
            await _source.DisposeAsync().ConfigureAwait(false);
        }

        await base.DisposeAsync().ConfigureAwait(false);
    }

    /// <summary>The plaintext of a payload from start to end, for a source that stands at its first chunk.</summary>
    internal static DecryptingStream Forward(Stream chunks, Payload payload) =>
        new(chunks, leaveOpen: true, payload, new ForwardChunkSource(chunks, payload.Layout));

    /// <inheritdoc/>
    protected override void Dispose(bool disposing)
    {
        if (disposing && _guard.Close() && !_leaveOpen)
        {
            _source.Dispose();
        }

        base.Dispose(disposing);
    }

    private static NotSupportedException OnlyReads() => new("A DecryptingStream cannot be written to.");

    private static async ValueTask<DecryptingStream> Open(
        Stream source, FileSecret secret, EncryptedFileOptions? options, bool leaveOpen, IoMode io)
    {
        StreamArguments.CheckSource(source);
        Payload? payload = null;
        try
        {
            ArgumentNullException.ThrowIfNull(secret);
            options = EncryptedFileOptions.WithoutRange(options);
            FileStart file = await FileStart.Read(source, io).ConfigureAwait(false);
            payload = await file.Unlock(secret, options, io).ConfigureAwait(false);
            IChunkSource chunks = file.Chunks.CanSeek
                ? await SeekableChunkSource.Open(file.Chunks, payload, io).ConfigureAwait(false)
                : new ForwardChunkSource(file.Chunks, payload.Layout);
            return new DecryptingStream(source, leaveOpen, payload, chunks);
        }
        catch
        {
            payload?.Dispose();
            if (!leaveOpen)
            {
                await io.Close(source).ConfigureAwait(false);
            }

            throw;
        }
    }

    private int Advance(int count)
    {
        _position += count;
        _readingOn = true;
        return count;
    }

    private SeekableChunkSource RequireSeeking()
    {
        _guard.ThrowIfDisposed();
        if (_chunks is not SeekableChunkSource seekable)
        {
            throw new NotSupportedException("The source cannot seek, or is armored.");
        }

        return seekable;
    }

    private PlaintextWindow WindowFor(long offset)
    {
        ArgumentOutOfRangeException.ThrowIfNegative(offset);
        RequireSeeking();
        return new PlaintextWindow(_payload);
    }

    /// <summary>How many chunks hold a range of the plaintext, up to a block.</summary>
    private int ChunksTouched(long offset, int length)
    {
        int size = _payload.Layout.ChunkSize;
        return (int)Math.Min(_payload.Layout.ChunksPerBlock, ((offset % size) + length + size - 1) / size);
    }

    private int Read(PlaintextWindow from, Span<byte> buffer, long offset)
    {
        int done = 0;
        while (WantsMore(done, buffer.Length) && (from.Holds(offset + done)
            || IoMode.Result(Load(from, offset + done, buffer.Length - done, IoMode.Sync(default)))))
        {
            done += from.CopyTo(buffer[done..], offset + done);
        }

        return done;
    }

    private async ValueTask<int> ReadAsync(
        PlaintextWindow from, Memory<byte> buffer, long offset, CancellationToken token)
    {
        token.ThrowIfCancellationRequested();
        int done = 0;
        while (WantsMore(done, buffer.Length) && (from.Holds(offset + done)
            || await Load(from, offset + done, buffer.Length - done, IoMode.Async(token)).ConfigureAwait(false)))
        {
            done += from.CopyTo(buffer.Span[done..], offset + done);
        }

        return done;
    }

    /// <summary>A file fills the buffer. A pipe gives what has come, and does not wait for more.</summary>
    private bool WantsMore(int done, int wanted) => done < wanted && (done == 0 || _chunks is SeekableChunkSource);

    private async ValueTask<bool> Load(PlaintextWindow into, long offset, int wanted, IoMode io)
    {
        try
        {
            // Reading straight on takes a whole block, for the many-chunk kernels. A seek takes only what it touches.
            int count = into == _window && _readingOn ? _payload.Layout.ChunksPerBlock : ChunksTouched(offset, wanted);
            return await _chunks.Load(into, offset, count, io).ConfigureAwait(false);
        }
        catch (Exception exception) when (into == _window && exception is not OperationCanceledException)
        {
            _guard.Fail(exception);
            throw;
        }
    }

    private void Release()
    {
        _payload.Dispose();
        _window.Dispose();
        (_chunks as IDisposable)?.Dispose();
    }
}
