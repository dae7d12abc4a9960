using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>Writes a file from its start, and keeps the disk at work meanwhile.</summary>
internal sealed class WriteBackStream(SafeFileHandle file, string name) : HandleStream(file, FileAccess.Write, name)
{
    private const int Stretch = 8 << 20;

    private long _written;
    private long _started;

    protected override void Write(ReadOnlySpan<byte> buffer, CancellationToken token)
    {
        base.Write(buffer, token);
        _written += buffer.Length;

        // Whole stretches only: writing to a page that is on its way to the disk may have to wait for it.
        long ready = (_written - _started) / Stretch * Stretch;
        if (ready > 0)
        {
            UnixFileSystem.StartWriteBack(Handle, _started, ready);
            _started += ready;
        }
    }
}
