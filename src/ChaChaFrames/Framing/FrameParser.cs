namespace ChaChaFrames;

/// <summary>
/// Finds frames in bytes that arrive in any pieces. It does no I/O, allocates nothing after construction, and takes
/// time in proportion to its input. It is not thread-safe.
/// </summary>
/// <remarks>
/// A failed attempt costs only its first byte, so a false header hides no frame behind it. The bytes from there to the
/// next <c>A5</c> are part of the same failure and are not reported again.
/// </remarks>
public sealed class FrameParser
{
    private readonly int _maxDataLength;
    private readonly TimeSpan _timeout;
    private readonly byte[] _buffer;
    private readonly RangeCrc _crc;

    // The attempt under way is at _buffer[_start.._end], and has passed every check before _nextCheck.
    private int _start;
    private int _end;
    private FrameCheck _nextCheck;
    private long _offset;
    private bool _afterFailure;

    // When the parser ran out of input inside a frame. The time that a caller spends on results is not silence.
    private long? _waitingSince;

    // While set, what is buffered gets no more bytes, and an attempt that needs more ends in this way.
    private ParseStatus? _cutOff;

    /// <summary>Makes a parser.</summary>
    /// <param name="maxDataLength">The limit on the length of a frame's data, up to 65,535.</param>
    /// <param name="timeout">
    /// How long the line may be silent inside a frame: 500 ms by default, or <see cref="Timeout.InfiniteTimeSpan"/>.
    /// </param>
    /// <param name="timeProvider">The clock; by default the system's.</param>
    public FrameParser(
        int maxDataLength = Frame.DefaultMaxDataLength, TimeSpan? timeout = null, TimeProvider? timeProvider = null)
    {
        FrameLayout.ValidateLimit(maxDataLength);
        _timeout = timeout ?? TimeSpan.FromMilliseconds(500);
        if (_timeout != Timeout.InfiniteTimeSpan)
        {
            ArgumentOutOfRangeException.ThrowIfLessThanOrEqual(_timeout, TimeSpan.Zero, nameof(timeout));
            ArgumentOutOfRangeException.ThrowIfGreaterThan(_timeout, TimeSpan.FromDays(1), nameof(timeout));
        }

        _maxDataLength = maxDataLength;
        TimeProvider = timeProvider ?? TimeProvider.System;

        // With room for two frames, moving an unfinished one to the front frees more bytes than it copies.
        _buffer = new byte[2 * (maxDataLength + Frame.Overhead)];
        _crc = new RangeCrc(_buffer, maxDataLength + Frame.Overhead);
    }

    /// <summary>Called as each check passes, for tracing. It must not call the parser.</summary>
    public Action<FrameCheck>? CheckPassed { get; init; }

    /// <summary>How many bytes so far were part of no frame.</summary>
    public long DiscardedBytes { get; private set; }

    /// <summary>
    /// How long to wait for input before calling <see cref="TryRead"/> with none, so that it can report a timeout.
    /// Between frames it is <see cref="Timeout.InfiniteTimeSpan"/>.
    /// </summary>
    public TimeSpan TimeLeft => _waitingSince is { } since
        ? TimeSpan.FromTicks(Math.Max(0, (_timeout - TimeProvider.GetElapsedTime(since)).Ticks))
        : Timeout.InfiniteTimeSpan;

    internal TimeProvider TimeProvider { get; }

    /// <summary>Takes input and gives the next result. Call it until it returns false.</summary>
    /// <param name="input">New bytes, or none. On return, those that the parser has not taken yet.</param>
    /// <param name="result">A frame, valid until the next call, or the reason why there is none.</param>
    /// <returns>False when all input is taken and more is needed.</returns>
    public bool TryRead(ref ReadOnlySpan<byte> input, out ParseResult result)
    {
        if (TimeLeft == TimeSpan.Zero)
        {
            CutOff(ParseStatus.Timeout);
        }

        while (!TryFinishAttempt(out result))
        {
            if (_cutOff is not null)
            {
                _cutOff = null;
                _afterFailure = false;
            }

            if (input.IsEmpty)
            {
                if (_start < _end && _timeout != Timeout.InfiniteTimeSpan)
                {
                    _waitingSince ??= TimeProvider.GetTimestamp();
                }

                return false;
            }

            input = input[Take(input)..];
        }

        return true;
    }

    /// <summary>
    /// Says that the input has ended. <see cref="TryRead"/> then gives what is left in the buffer, and treats any later
    /// input as a new stream.
    /// </summary>
    public void EndInput() => CutOff(ParseStatus.Truncated);

    /// <summary>Forgets the silence so far, for a caller that knows that bytes were waiting for it.</summary>
    internal void StopClock() => _waitingSince = null;

    private void CutOff(ParseStatus status)
    {
        _cutOff = status;
        StopClock();
    }

    private int Take(ReadOnlySpan<byte> input)
    {
        if (_start == _end || _end == _buffer.Length)
        {
            _buffer.AsSpan(_start.._end).CopyTo(_buffer);
            _end -= _start;
            _start = 0;
            _crc.Reset();
        }

        int count = Math.Min(input.Length, _buffer.Length - _end);
        input[..count].CopyTo(_buffer.AsSpan(_end));
        _end += count;
        StopClock();
        return count;
    }

    private bool TryFinishAttempt(out ParseResult result)
    {
        result = default;
        if (_afterFailure)
        {
            int header = _buffer.AsSpan(_start.._end).IndexOf(FrameLayout.Header1);
            _afterFailure = header < 0;
            Discard(_afterFailure ? _end - _start : header);
        }

        ReadOnlySpan<byte> bytes = _buffer.AsSpan(_start.._end);
        for (; !bytes.IsEmpty; _nextCheck++)
        {
            int needed = FrameLayout.BytesNeeded(_nextCheck, bytes);
            if (bytes.Length < needed)
            {
                result = _cutOff is { } status ? Fail(status) : default;
                return _cutOff is not null;
            }

            if (!NextCheckPasses(bytes[..needed]))
            {
                result = Fail(ParseStatus.Failure);
                return true;
            }

            CheckPassed?.Invoke(_nextCheck);
            if (_nextCheck == FrameCheck.Crc)
            {
                var frame = new Frame(_buffer.AsMemory(_start, needed));
                result = new ParseResult(ParseStatus.Success, _nextCheck, _offset, frame);
                Advance(needed);
                return true;
            }
        }

        return false;
    }

    private bool NextCheckPasses(ReadOnlySpan<byte> bytes) => _nextCheck == FrameCheck.Crc
        ? FrameLayout.StoredCrc(bytes) == _crc.Compute(_start, bytes.Length - sizeof(ushort))
        : FrameLayout.Passes(_nextCheck, bytes, _maxDataLength);

    private ParseResult Fail(ParseStatus status)
    {
        var result = new ParseResult(status, _nextCheck, _offset);
        Discard(1);
        _afterFailure = true;
        return result;
    }

    private void Discard(int count)
    {
        DiscardedBytes += count;
        Advance(count);
    }

    private void Advance(int count)
    {
        _start += count;
        _offset += count;
        _nextCheck = FrameCheck.Header1;
    }
}
