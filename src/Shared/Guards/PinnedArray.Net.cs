using System.Security.Cryptography;

namespace Shared;

/// <summary>Memory of which the collector leaves no copy behind. Disposing wipes it.</summary>
internal sealed class PinnedArray(int length) : IDisposable
{
    public byte[] Bytes { get; } = GC.AllocateArray<byte>(length, pinned: true);

    public void Dispose() => CryptographicOperations.ZeroMemory(Bytes);
}
