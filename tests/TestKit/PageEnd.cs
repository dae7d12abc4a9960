namespace TestKit;

/// <summary>
/// Memory that ends at an unreadable page. Guard bytes show only a stray write; here a read past the end, which is
/// harmless almost everywhere else, stops the process.
/// </summary>
public sealed unsafe class PageEnd(int capacity) : IDisposable
{
    private readonly byte* _start = NativeSodium.Allocate(capacity);

    /// <summary>Copies the bytes so that their last one is the last that can be read.</summary>
    public Span<byte> Place(ReadOnlySpan<byte> content)
    {
        Span<byte> end = new Span<byte>(_start, capacity)[^content.Length..];
        content.CopyTo(end);
        return end;
    }

    public void Dispose() => NativeSodium.Free(_start);
}
