using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace ManagedChaCha;

/// <summary>The secret state of an incremental object, where the collector leaves no copy of it behind.</summary>
internal sealed class PinnedState<T>(object owner) : IDisposable
    where T : unmanaged
{
    private T[]? _box = GC.AllocateArray<T>(1, pinned: true);

    public ref T Value
    {
        get
        {
            T[]? box = _box;
            ObjectDisposedException.ThrowIf(box is null, owner);
            return ref box[0];
        }
    }

    public void Dispose()
    {
        CryptographicOperations.ZeroMemory(MemoryMarshal.AsBytes(_box.AsSpan()));
        _box = null;
    }
}
