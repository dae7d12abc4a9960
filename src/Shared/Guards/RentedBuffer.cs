using System.Buffers;
using System.Security.Cryptography;

namespace Shared;

/// <summary>Memory from the shared pool, wiped before it goes back. It starts empty, and grows when asked.</summary>
internal sealed class RentedBuffer : IDisposable
{
    private byte[]? _array = [];

    public int Length { get; private set; }

    public Memory<byte> Memory => new(_array, 0, Length);

    public Span<byte> Span => new(_array, 0, Length);

    /// <summary>Makes it at least this long, and keeps its content. Earlier views of it end here.</summary>
    /// <returns>The first <paramref name="length"/> bytes.</returns>
    public Memory<byte> Reserve(int length)
    {
        ObjectDisposedException.ThrowIf(_array is null, this);
        if (length > _array.Length)
        {
            byte[] larger = ArrayPool<byte>.Shared.Rent(length);
            Span.CopyTo(larger);
            Dispose();
            _array = larger;
        }

        Length = Math.Max(Length, length);
        return Memory[..length];
    }

    public void Dispose()
    {
        if (Interlocked.Exchange(ref _array, null) is { } rented)
        {
            CryptographicOperations.ZeroMemory(rented.AsSpan(0, Length));
            ArrayPool<byte>.Shared.Return(rented);
        }
    }
}
