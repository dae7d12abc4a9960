namespace ChaCha20BLAKE2;

/// <summary>The checked plaintext of a few consecutive chunks.</summary>
internal sealed class PlaintextWindow(Payload payload) : IDisposable
{
    private readonly RentedBuffer _plaintext = new();
    private long _start;
    private ChunkResult _held;

    /// <summary>The offset in the plaintext just past what it holds.</summary>
    public long End => _start + _held.Length;

    /// <summary>The fault that stands at <see cref="End"/>, if any.</summary>
    public EncryptedFileException? Error => _held.Error;

    public bool Holds(long position) => position >= _start && position < End;

    /// <summary>As <see cref="Holds"/>, but throws the fault that stands in the way.</summary>
    public bool Reaches(long position)
    {
        if (!Holds(position))
        {
            _held.ThrowIfFaulty();
        }

        return Holds(position);
    }

    /// <summary>Copies what it holds from this position on.</summary>
    public int CopyTo(Span<byte> destination, long position)
    {
        int count = (int)Math.Min(destination.Length, End - position);
        _plaintext.Span.Slice((int)(position - _start), count).CopyTo(destination);
        return count;
    }

    /// <summary>Takes these chunks in place of what it held, as far as they are authentic.</summary>
    /// <param name="block">Chunks from anywhere in the file.</param>
    /// <param name="moreFollows">Whether the file is known to go on after them.</param>
    public void Load(Block block, bool moreFollows)
    {
        PayloadLayout layout = payload.Layout;
        _start = block.FirstChunk * layout.ChunkSize;
        _held = default;
        _held = payload.Decrypt(_plaintext, 0, block);
        if (_held.HasLast && moreFollows)
        {
            _held = _held with { Error = layout.AddedTo(End / layout.ChunkSize) };
        }
    }

    /// <summary>As <see cref="Load"/>, for the chunks that come next in the file.</summary>
    public void LoadNext(Block block)
    {
        if (_held.HasLast)
        {
            _start = End;
            _held = payload.AfterLast(block);
        }
        else
        {
            Load(block, moreFollows: false);
        }
    }

    public void Dispose() => _plaintext.Dispose();
}
