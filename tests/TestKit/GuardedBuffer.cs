namespace TestKit;

/// <summary>A span at a random alignment, between bytes that nothing may write.</summary>
public sealed class GuardedBuffer
{
    // Wider than a vector, so that the far end of a stray store is seen too.
    private const int Margin = 128;
    private const byte Guard = 0xA7;

    private readonly byte[] _memory;
    private readonly Range _range;

    /// <summary>Starts with the content, if there is any. What is left holds guard bytes, never zeros.</summary>
    public GuardedBuffer(Random random, int length, ReadOnlySpan<byte> content = default)
    {
        int start = Margin + random.Next(64);
        _memory = new byte[start + length + Margin];
        _range = start..(start + length);
        Array.Fill(_memory, Guard);
        content.CopyTo(Span);
    }

    public Span<byte> Span => _memory.AsSpan(_range);

    /// <summary>Checks that the span holds exactly these bytes, and that none around it has changed.</summary>
    public void AssertHolds(ReadOnlySpan<byte> expected, string what)
    {
        Expect.Same(expected, Span, what);
        if (_memory.AsSpan(.._range.Start).ContainsAnyExcept(Guard)
            || _memory.AsSpan(_range.End..).ContainsAnyExcept(Guard))
        {
            Assert.Fail($"{what}: a byte outside the buffer was written.");
        }
    }
}
