namespace ChaChaFrames;

/// <summary>
/// CRCs of ranges of one buffer, asked for in the order of their starts, with each byte read at most twice.
/// </summary>
/// <remarks>
/// False headers a few bytes apart can all have matching trailers. A pass over each one's range would make the cost of
/// a byte grow with the length limit.
/// </remarks>
internal sealed class RangeCrc
{
    private readonly byte[] _buffer;

    // _running[i] is the state before _buffer[i], counted from some origin at or before the current start.
    private readonly ushort[] _running;

    // _zeros[n] is x^(8n): multiplying a state by it has the effect of n zero bytes.
    private readonly ushort[] _zeros;
    private int _runningEnd;
    private int _readEnd;

    public RangeCrc(byte[] buffer, int longestRange)
    {
        _buffer = buffer;
        _running = new ushort[buffer.Length + 1];
        _zeros = new ushort[longestRange + 1];
        _zeros[0] = 1;
        for (int n = 1; n < _zeros.Length; n++)
        {
            _zeros[n] = Crc16.Update(_zeros[n - 1], 0);
        }
    }

    /// <summary>To be called when the bytes of the buffer have moved.</summary>
    public void Reset() => _runningEnd = _readEnd = 0;

    public ushort Compute(int start, int length)
    {
        int end = start + length;
        bool overlaps = start < _readEnd;
        _readEnd = Math.Max(_readEnd, end);
        if (!overlaps)
        {
            return Crc16.Compute(_buffer.AsSpan(start, length));
        }

        // Any state serves as the origin, because it cancels below.
        for (_runningEnd = Math.Max(_runningEnd, start); _runningEnd < end; _runningEnd++)
        {
            _running[_runningEnd + 1] = Crc16.Update(_running[_runningEnd], _buffer[_runningEnd]);
        }

        // A CRC is linear: swap the state that the range began in for the initial one, carried across the range.
        return (ushort)(_running[end] ^ Crc16.Multiply((ushort)(_running[start] ^ Crc16.Initial), _zeros[length]));
    }
}
