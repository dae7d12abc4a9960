using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>Ways to open a file that only Linux has. Each gives null elsewhere, and where it fails.</summary>
internal static partial class LinuxFiles
{
    private const int WriteOnly = 1;

    private static readonly bool HasProc = UnixFileSystem.IsLinux && Directory.Exists("/proc/self/fd");

    // O_DIRECTORY.
    private static int IsFolder => RuntimeInformation.ProcessArchitecture
        is Architecture.Arm or Architecture.Armv6 or Architecture.Arm64 or Architecture.Ppc64le ? 0x4000 : 0x1_0000;

    /// <summary>A name that leads straight to an open file or folder, whatever lies above it.</summary>
    public static string NameOf(SafeFileHandle file) => $"/proc/self/fd/{file.DangerousGetHandle()}";

    /// <summary>A file in this folder that is gone once closed, unless <see cref="TryName"/> was called.</summary>
    public static SafeFileHandle? TryCreateUnnamed(string folder, UnixFileMode? mode)
    {
        const int Unnamed = 0x40_0000, ForAll = 0x1B6;
        return HasProc ? UnixFileSystem.TryOpen(folder, Unnamed | IsFolder | WriteOnly, (int?)mode ?? ForAll) : null;
    }

    /// <summary>False if the path is taken. An error calls the file by <paramref name="name"/>.</summary>
    public static bool TryName(SafeFileHandle unnamed, string path, string name)
    {
        const int FollowLink = 0x400, Here = UnixFileSystem.CurrentFolder;
        int error = LinkAt(Here, NameOf(unnamed), Here, path, FollowLink) == 0 ? 0 : Marshal.GetLastPInvokeError();
        if (error is not (0 or UnixFileSystem.FileExists))
        {
            throw new IOException($"Could not make '{name}': {Marshal.GetPInvokeErrorMessage(error)}.", error);
        }

        return error == 0;
    }

    /// <summary>Holds a folder, which need not be readable, for <see cref="NameOf"/>.</summary>
    public static SafeFileHandle? TryHoldFolder(string path)
    {
        const int OnlyThePlace = 0x20_0000;
        return HasProc ? UnixFileSystem.TryOpen(path, OnlyThePlace | IsFolder) : null;
    }

    /// <summary>Opens a named pipe so that no call blocks. A reader must poll before it believes an end.</summary>
    public static SafeFileHandle? TryOpenPipe(string path, FileAccess access, CancellationToken token)
    {
        const int NonBlocking = 0x800, NoReaderYet = 6, PatienceMs = 20;
        int flags = NonBlocking | (access == FileAccess.Read ? 0 : WriteOnly);
        while (UnixFileSystem.IsLinux)
        {
            SafeFileHandle? pipe = UnixFileSystem.TryOpen(path, flags);
            if (pipe is not null || Marshal.GetLastPInvokeError() != NoReaderYet)
            {
                return pipe;
            }

            token.ThrowIfCancellationRequested();
            Thread.Sleep(PatienceMs);
        }

        return null;
    }

    [LibraryImport("libc", EntryPoint = "linkat", StringMarshalling = StringMarshalling.Utf8, SetLastError = true)]
    private static partial int LinkAt(int fromFolder, string from, int toFolder, string to, int flags);
}
