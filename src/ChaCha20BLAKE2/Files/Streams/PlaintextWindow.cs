using static ChaCha20BLAKE2.ChunkCipher;

namespace ChaCha20BLAKE2;

/// <summary>The checked plaintext of a few consecutive chunks.</summary>
internal sealed class PlaintextWindow(ChunkCipher cipher, int capacity) : IDisposable
{
    private readonly RentedBuffer _plaintext = new(capacity * PlaintextSize);
    private long _start;
    private int _length;

    /// <summary>The offset in the plaintext just past what it holds.</summary>
    public long End => _start + _length;

    public bool Holds(long position) => position >= _start && position < End;

    /// <summary>Copies what it holds from this position on.</summary>
    public int CopyTo(Span<byte> destination, long position)
    {
        int count = (int)Math.Min(destination.Length, End - position);
        _plaintext.Span.Slice((int)(position - _start), count).CopyTo(destination);
        return count;
    }

    /// <summary>Takes these chunks in place of what it held, as far as they are authentic.</summary>
    /// <returns>The error that stands at <see cref="End"/>, if any.</returns>
    public EncryptedFileException? Load(ReadOnlySpan<byte> ciphertext, long firstChunk, bool endsFile)
    {
        (_start, _length) = (firstChunk * PlaintextSize, 0);
        (_length, EncryptedFileException? error) =
            ChunkLayout.Decrypt(cipher, _plaintext.Span, ciphertext, firstChunk, endsFile);
        return error;
    }

    public void Dispose() => _plaintext.Dispose();
}
