namespace ChaChaFrames.Gateway;

/// <summary>
/// A queue of whole frames in a fixed number of bytes. When it is full the oldest frames give way, since a newer
/// reading or command supersedes them. It is thread-safe.
/// </summary>
internal sealed class FrameRing(int capacity)
{
    public const int MinCapacity = Frame.DefaultMaxDataLength + Frame.Overhead;

    private readonly Lock _lock = new();
    private readonly byte[] _bytes = new byte[capacity];

    // Sized for the most frames that fit, so that it never grows.
    private readonly Queue<ushort> _lengths = new(capacity / Frame.Overhead);
    private int _head;
    private int _used;
    private long _dropped;
    private TaskCompletionSource? _arrival;

    public long Dropped => Interlocked.Read(ref _dropped);

    public void Add(Frame frame)
    {
        ReadOnlySpan<byte> bytes = frame.Bytes.Span;
        lock (_lock)
        {
            while (_used + bytes.Length > capacity)
            {
                Release(_lengths.Dequeue());
                _dropped++;
            }

            int tail = (_head + _used) % capacity;
            int beforeWrap = Math.Min(bytes.Length, capacity - tail);
            bytes[..beforeWrap].CopyTo(_bytes.AsSpan(tail));
            bytes[beforeWrap..].CopyTo(_bytes);
            _used += bytes.Length;
            _lengths.Enqueue((ushort)bytes.Length);
            _arrival?.SetResult();
            _arrival = null;
        }
    }

    /// <summary>Takes the oldest frame or, if there is none, gives a task that ends when there is.</summary>
    public bool TryTake(out Frame frame, out Task arrival)
    {
        lock (_lock)
        {
            if (!_lengths.TryDequeue(out ushort length))
            {
                _arrival ??= new TaskCompletionSource(TaskCreationOptions.RunContinuationsAsynchronously);
                frame = default;
                arrival = _arrival.Task;
                return false;
            }

            int beforeWrap = Math.Min(length, capacity - _head);
            byte[] bytes = [.. _bytes.AsSpan(_head, beforeWrap), .. _bytes.AsSpan(0, length - beforeWrap)];
            Release(length);
            frame = Frame.Parse(bytes).Frame;
            arrival = Task.CompletedTask;
            return true;
        }
    }

    private void Release(int length)
    {
        _head = (_head + length) % capacity;
        _used -= length;
    }
}
