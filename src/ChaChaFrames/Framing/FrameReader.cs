using System.IO.Pipelines;

namespace ChaChaFrames;

/// <summary>
/// Feeds a <see cref="FrameParser"/> from a stream or a pipe, and wakes it when the line falls silent. It reads ahead,
/// so use one reader for the life of the source, and one call at a time.
/// </summary>
public sealed class FrameReader : IDisposable
{
    private readonly Stream _source;
    private readonly FrameParser _parser;
    private readonly CancellationTokenSource _disposal = new();

    // Not pooled: a source that ignores cancellation may write here after the reader is disposed.
    private readonly byte[] _buffer = new byte[4096];
    private ReadOnlyMemory<byte> _unparsed;
    private Task<int>? _read;
    private bool _ended;

    /// <summary>Reads from a stream, such as a serial port's.</summary>
    /// <param name="source">The stream, which the reader never closes.</param>
    /// <param name="parser">A parser with other limits or another clock than the default one.</param>
    public FrameReader(Stream source, FrameParser? parser = null)
    {
        ArgumentNullException.ThrowIfNull(source);
        _source = source;
        _parser = parser ?? new FrameParser();
    }

    /// <summary>Reads from a pipe.</summary>
    /// <param name="source">The pipe, which the reader never completes.</param>
    /// <param name="parser">A parser with other limits or another clock than the default one.</param>
    public FrameReader(PipeReader source, FrameParser? parser = null)
        : this(source?.AsStream(leaveOpen: true)!, parser)
    {
    }

    /// <summary>Waits for the next frame, failure or timeout.</summary>
    /// <param name="cancellationToken">
    /// Ends the wait at once, even if the source ignores cancellation. No byte is lost: the next call carries on.
    /// </param>
    /// <returns>A result whose frame is valid until the next call, or null at the end of the input.</returns>
    public async ValueTask<ParseResult?> ReadAsync(CancellationToken cancellationToken = default)
    {
        while (true)
        {
            ObjectDisposedException.ThrowIf(_disposal.IsCancellationRequested, this);
            cancellationToken.ThrowIfCancellationRequested();
            if (_read is { IsCompleted: true } finished)
            {
                _read = null;
                Receive(await finished.ConfigureAwait(false));
            }

            ReadOnlySpan<byte> input = _unparsed.Span;
            bool found = _parser.TryRead(ref input, out ParseResult result);
            _unparsed = _unparsed[^input.Length..];
            if (found || _ended)
            {
                return found ? result : null;
            }

            // A timeout or a cancellation leaves the read pending: cancelling a serial read can lose bytes.
            _read ??= _source.ReadAsync(_buffer, _disposal.Token).AsTask();
            await ((Task)_read).WaitAsync(RoundUp(_parser.TimeLeft), _parser.TimeProvider, cancellationToken)
                .ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        }
    }

    /// <summary>Asks the source to cancel a pending read, and does not wait for it.</summary>
    public void Dispose() => _disposal.Cancel();

    // Timers count whole milliseconds, and one set to zero would make the loop spin.
    private static TimeSpan RoundUp(TimeSpan time) => TimeSpan.FromMilliseconds(Math.Ceiling(time.TotalMilliseconds));

    private void Receive(int count)
    {
        _unparsed = _buffer.AsMemory(0, count);
        _parser.StopClock();
        _ended = count == 0;
        if (_ended)
        {
            _parser.EndInput();
        }
    }
}
