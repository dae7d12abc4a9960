using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace Shared;

/// <summary>Memory of which the collector leaves no copy behind. Disposing wipes it.</summary>
internal sealed class PinnedArray : IDisposable
{
    private GCHandle _pin;

    public PinnedArray(int length)
    {
        Bytes = new byte[length];
        _pin = GCHandle.Alloc(Bytes, GCHandleType.Pinned);
    }

    // It must not wipe: an owner that is never used again can be finalized while its last call still reads the bytes.
    ~PinnedArray() => Unpin();

    public byte[] Bytes { get; }

    public void Dispose()
    {
        CryptographicOperations.ZeroMemory(Bytes);
        Unpin();
        GC.SuppressFinalize(this);
    }

    private void Unpin()
    {
        if (_pin.IsAllocated)
        {
            _pin.Free();
        }
    }
}
