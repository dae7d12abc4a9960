namespace ChaCha20BLAKE2;

/// <summary>A view of the memory that holds what a construction derives from a key.</summary>
internal readonly ref struct Subkeys(Span<byte> memory, Primitives primitives, int tagSize)
{
    /// <summary>A MAC state and a key, rounded up so that guarded memory, which ends a page, starts aligned.</summary>
    public const int Size = Primitives.MacStateSize + Primitives.MacStateAlignment;

    private readonly Span<byte> _memory = memory;

    public Primitives Primitives => primitives;

    public int TagSize => tagSize;

    /// <summary>BLAKE2b once it has taken its key: the caller's key or, for SIV, the MAC key.</summary>
    public Span<byte> MacState => _memory[..Primitives.MacStateSize];

    public Span<byte> EncryptionKey => _memory.Slice(Primitives.MacStateSize, Construction.KeySize);
}
