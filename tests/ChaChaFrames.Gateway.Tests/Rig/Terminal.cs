using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>
/// A serial port is opened for exclusive use. That ends with a real port's last close, but socat holds a
/// pseudo-terminal open, so after a kill only root could open it again. A descriptor that was opened earlier can end
/// it.
/// </summary>
internal sealed class Terminal(string path) : IDisposable
{
    private readonly SafeFileHandle _handle = File.OpenHandle(path, share: FileShare.ReadWrite);

    public void EndExclusiveUse()
    {
        nuint tiocnxcl = OperatingSystem.IsLinux() ? 0x540Du : 0x2000740Eu;
        Assert.Equal(0, Control((int)_handle.DangerousGetHandle(), tiocnxcl));
    }

    public void Dispose() => _handle.Dispose();

    [DllImport("libc", EntryPoint = "ioctl")]
    private static extern int Control(int descriptor, nuint request);
}
