using System.Runtime.CompilerServices;

namespace ManagedChaCha;

/// <summary>The secret state of an incremental object, and a buffer beside it.</summary>
internal sealed class PinnedState<T>(object owner, int bufferSize = 0) : IDisposable
    where T : unmanaged
{
    private PinnedArray? _memory = new(Unsafe.SizeOf<T>() + bufferSize);

    public ref T Value => ref Unsafe.As<byte, T>(ref Bytes[0]);

    public Span<byte> Buffer => Bytes.AsSpan(Unsafe.SizeOf<T>());

    private byte[] Bytes
    {
        get
        {
            PinnedArray? memory = _memory;
            ObjectDisposedException.ThrowIf(memory is null, owner);
            return memory!.Bytes;
        }
    }

    public void Dispose() => Interlocked.Exchange(ref _memory, null)?.Dispose();
}
