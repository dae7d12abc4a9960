using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace ChaCha20BLAKE2.Cli.Jobs;

internal static partial class Pipes
{
    /// <summary>
    /// Linux gives a pipe 64 KiB, so its two ends mostly wait for each other. This asks for the most that any user may
    /// have by default. A refusal costs only speed.
    /// </summary>
    public static HandleStream Enlarge(HandleStream stream)
    {
        const int SetPipeSize = 1031;
        if (OperatingSystem.IsLinux() && FileIdentity.Of(stream).Type == FileType.Pipe)
        {
            _ = Control(stream.Handle, SetPipeSize, 1 << 20);
        }

        return stream;
    }

    [LibraryImport("libc", EntryPoint = "fcntl")]
    private static partial int Control(SafeFileHandle file, int command, int argument);
}
