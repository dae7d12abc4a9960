using System.Runtime.ExceptionServices;

namespace ChaCha20BLAKE2;

/// <summary>
/// The life of a stream: it takes one call at a time, stays failed after an error, and keeps its pooled buffers until
/// a call that is under way has ended, even if it is disposed meanwhile.
/// </summary>
internal sealed class CallGuard(Stream owner, Action release)
{
    private const int Busy = 1;
    private const int Disposed = 2;

    private int _state;
    private ExceptionDispatchInfo? _failure;

    public bool IsDisposed => (Volatile.Read(ref _state) & Disposed) != 0;

    public void ThrowIfUnusable()
    {
        ThrowIfDisposed();
        Volatile.Read(ref _failure)?.Throw();
    }

    public void ThrowIfDisposed() => ObjectDisposedException.ThrowIf(IsDisposed, owner);

    /// <summary>Starts a call. What an earlier call may have changed must be looked at only after this.</summary>
    /// <param name="carriesData">Whether refusing it loses data, so that the stream must stay failed.</param>
    public Call Enter(bool carriesData = false)
    {
        if (Interlocked.CompareExchange(ref _state, Busy, 0) != 0)
        {
            ThrowIfUnusable();
            var overlap = new InvalidOperationException("Another call on this stream has not ended yet.");
            if (carriesData)
            {
                Fail(overlap);
            }

            throw overlap;
        }

        if (Volatile.Read(ref _failure) is { } failure)
        {
            Exit();
            failure.Throw();
        }

        return new Call(this);
    }

    /// <summary>Makes every later call throw this.</summary>
    public void Fail(Exception exception) =>
        Interlocked.CompareExchange(ref _failure, ExceptionDispatchInfo.Capture(exception), null);

    /// <returns>Whether the stream was open until now.</returns>
    public bool Close()
    {
        int before = Interlocked.Or(ref _state, Disposed);
        if (before == 0)
        {
            release();
        }

        return (before & Disposed) == 0;
    }

    private void Exit()
    {
        if ((Interlocked.And(ref _state, ~Busy) & Disposed) != 0)
        {
            release();
        }
    }

    public readonly struct Call(CallGuard guard) : IDisposable
    {
        public void Dispose() => guard.Exit();
    }
}
