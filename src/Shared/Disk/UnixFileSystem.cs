using System.Runtime.InteropServices;
using System.Text;
using System.Text.Unicode;
using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>What System.IO lacks or gets wrong on Unix, from libc.</summary>
internal static partial class UnixFileSystem
{
    private const string Libc = "libc";
    private const int LongestPath = 4096;
    private const int FileExists = 17;

    public static bool IsPresent => !OperatingSystem.IsWindows() && !OperatingSystem.IsBrowser();

    /// <summary>EWOULDBLOCK: a pipe is not ready, or someone else holds a lock.</summary>
    public static int WouldBlock => OperatingSystem.IsLinux() || OperatingSystem.IsAndroid() ? 11 : 35;

    /// <summary>The path with every link followed, or null if it leads to nothing.</summary>
    public static string? RealPath(string path)
    {
        Span<byte> real = stackalloc byte[LongestPath];
        if (RealPath(path, real) == 0)
        {
            return null;
        }

        real = real[..real.IndexOf((byte)0)];
        return Utf8.IsValid(real)
            ? Encoding.UTF8.GetString(real)
            : throw new IOException($"'{path}' leads to a name that is not UTF-8.");
    }

    /// <summary>As <see cref="RandomAccess.FlushToDisk"/>, which in .NET 10 does not report a failure.</summary>
    public static void Flush(SafeFileHandle file, string name) => Flush((int)file.DangerousGetHandle(), name);

    /// <summary>Makes a rename durable, where the folder can be opened and its file system can do so.</summary>
    public static void FlushFolder(string path)
    {
        nint folder = OpenFolder(path);
        if (folder == 0)
        {
            return;
        }

        try
        {
            Flush(DescriptorOfFolder(folder), path);
        }
        finally
        {
            _ = CloseFolder(folder);
        }
    }

    /// <summary>Lets the disk start on what has been written, so that the last flush has less to wait for.</summary>
    public static void StartWriteBack(SafeFileHandle file, long offset, long length)
    {
        const uint StartWriting = 2;
        if (OperatingSystem.IsLinux())
        {
            _ = SyncFileRange(file, offset, length, StartWriting);
        }
    }

    /// <summary>
    /// Renames unless the name is taken, in one step. <see cref="File.Move(string, string)"/> looks first and then
    /// renames, so it serves only where the file system has neither an exclusive rename nor hard links.
    /// </summary>
    public static bool TryRenameToNewName(string from, string to)
    {
        int error = RenameExclusively(from, to);
        if (error is 0 or FileExists)
        {
            return error == 0;
        }

        if (Link(from, to) == 0)
        {
            File.Delete(from);
            return true;
        }

        if (Marshal.GetLastPInvokeError() == FileExists)
        {
            return false;
        }

        File.Move(from, to);
        return true;
    }

    private static int RenameExclusively(string from, string to)
    {
        const int CurrentFolder = -100;
        const uint NoReplace = 1;
        try
        {
            return !OperatingSystem.IsLinux() ? -1
                : RenameAt(CurrentFolder, from, CurrentFolder, to, NoReplace) == 0 ? 0
                : Marshal.GetLastPInvokeError();
        }
        catch (EntryPointNotFoundException)
        {
            // Older versions of musl and glibc lack the call.
            return -1;
        }
    }

    private static void Flush(int descriptor, string name)
    {
        // Apple's fsync stops at the drive's cache. Not every file system there has F_FULLFSYNC, which goes further.
        const int FullSync = 51;
        if ((OperatingSystem.IsMacOS() || OperatingSystem.IsIOS()) && Control(descriptor, FullSync) == 0)
        {
            return;
        }

        // ENODEV, EINVAL, ENOTTY, and ENOTSUP on macOS and on Linux: this kind of file has no flush.
        if (Sync(descriptor) != 0 && Marshal.GetLastPInvokeError() is not (19 or 22 or 25 or 45 or 95))
        {
            throw new IOException($"'{name}' could not be flushed to disk: {Marshal.GetLastPInvokeErrorMessage()}.");
        }
    }

    /// <summary>fcntl, for the commands that take no argument.</summary>
    [LibraryImport(Libc, EntryPoint = "fcntl")]
    public static partial int Control(int descriptor, int command);

    [LibraryImport(Libc, EntryPoint = "realpath", StringMarshalling = StringMarshalling.Utf8)]
    private static partial nint RealPath(string path, Span<byte> real);

    [LibraryImport(Libc, EntryPoint = "fsync", SetLastError = true)]
    private static partial int Sync(int descriptor);

    [LibraryImport(Libc, EntryPoint = "sync_file_range")]
    private static partial int SyncFileRange(SafeFileHandle file, long offset, long length, uint flags);

    [LibraryImport(Libc, EntryPoint = "renameat2", StringMarshalling = StringMarshalling.Utf8, SetLastError = true)]
    private static partial int RenameAt(int fromFolder, string from, int toFolder, string to, uint flags);

    [LibraryImport(Libc, EntryPoint = "link", StringMarshalling = StringMarshalling.Utf8, SetLastError = true)]
    private static partial int Link(string from, string to);

    [LibraryImport(Libc, EntryPoint = "opendir", StringMarshalling = StringMarshalling.Utf8)]
    private static partial nint OpenFolder(string path);

    [LibraryImport(Libc, EntryPoint = "dirfd")]
    private static partial int DescriptorOfFolder(nint folder);

    [LibraryImport(Libc, EntryPoint = "closedir")]
    private static partial int CloseFolder(nint folder);
}
