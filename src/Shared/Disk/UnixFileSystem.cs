using System.Runtime.InteropServices;
using System.Text;
using System.Text.Unicode;
using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>What System.IO lacks or gets wrong on Unix, from libc.</summary>
internal static partial class UnixFileSystem
{
    public const int CurrentFolder = -100;
    public const int FileExists = 17;

    private const string Libc = "libc";
    private const int LongestPath = 4096;

    public static bool IsPresent => !OperatingSystem.IsWindows() && !OperatingSystem.IsBrowser();

    public static bool IsLinux => OperatingSystem.IsLinux() || OperatingSystem.IsAndroid();

    public static bool IsApple => OperatingSystem.IsMacOS() || OperatingSystem.IsIOS() || OperatingSystem.IsTvOS();

    /// <summary>EWOULDBLOCK: a pipe is not ready, or someone else holds a lock.</summary>
    public static int WouldBlock => IsLinux ? 11 : 35;

    // O_CLOEXEC, and on 32-bit Arm O_LARGEFILE.
    private static int UsualFlags => IsApple ? 0x100_0000 : 0x8_0000 | (Environment.Is64BitProcess ? 0 : 0x2_0000);

    /// <summary>Opens without the advisory lock that System.IO takes. Null on failure, and for a folder.</summary>
    public static SafeFileHandle? TryOpen(string path, FileAccess access)
    {
        const int WriteOnly = 1, Sequential = 2;
        if (!(IsLinux || IsApple) || Directory.Exists(path))
        {
            return null;
        }

        SafeFileHandle? file = TryOpen(path, access == FileAccess.Write ? WriteOnly : 0);
        if (file is not null && IsLinux && Environment.Is64BitProcess)
        {
            _ = Advise(file, 0, 0, Sequential);
        }

        return file;
    }

    /// <summary>Null on failure. Only on Linux may the flags ask for a new file, which needs the mode.</summary>
    public static SafeFileHandle? TryOpen(string path, int flags, int mode = 0)
    {
        int descriptor = Open(path, flags | (IsLinux || IsApple ? UsualFlags : 0), mode);
        return descriptor < 0 ? null : new SafeFileHandle(descriptor, ownsHandle: true);
    }

    /// <summary>Only root gives a file away. Others can give it to a group that they are in.</summary>
    public static void TrySetOwner(SafeFileHandle file, (int User, int Group) owner)
    {
        const int AsItIs = -1;
        if (ChangeOwner(file, owner.User, owner.Group) != 0)
        {
            _ = ChangeOwner(file, AsItIs, owner.Group);
        }
    }

    /// <summary>The path with every link followed, or null if it leads to nothing.</summary>
    public static string? RealPath(string path)
    {
        Span<byte> real = stackalloc byte[LongestPath];
        if (RealPath(path, real) == 0)
        {
            return null;
        }

        real = real[..real.IndexOf((byte)0)];
        if (!Utf8.IsValid(real))
        {
            throw new IOException($"'{path}' leads to a name that is not UTF-8.");
        }

        return Encoding.UTF8.GetString(real);
    }

    /// <summary>As <see cref="RandomAccess.FlushToDisk"/>, which in .NET 10 does not report a failure.</summary>
    public static void Flush(SafeFileHandle file, string name)
    {
        // Apple's fsync stops at the drive's cache. Not every file system there has F_FULLFSYNC, which goes further.
        const int FullSync = 51;
        if (IsApple && Control((int)file.DangerousGetHandle(), FullSync) == 0)
        {
            return;
        }

        // ENODEV, EINVAL, ENOTTY, and ENOTSUP on macOS and on Linux: this kind of file has no flush.
        if (Sync(file) != 0 && Marshal.GetLastPInvokeError() is not (19 or 22 or 25 or 45 or 95))
        {
            throw new IOException($"'{name}' could not be flushed to disk: {Marshal.GetLastPInvokeErrorMessage()}.");
        }
    }

    /// <summary>Makes the names in a folder durable, where it can be opened and its file system can do so.</summary>
    /// <param name="path">The folder, or null for none.</param>
    /// <param name="isBulk">Whether its files were not flushed after they got their names.</param>
    public static void FlushFolder(string? path, bool isBulk = false)
    {
        using SafeFileHandle? folder = path is not null && IsPresent ? TryOpen(path, flags: 0) : null;
        if (folder is not null)
        {
            if (isBulk && OperatingSystem.IsLinux())
            {
                // An error here may be any program's. One that concerns our folder comes again below.
                _ = SyncFileSystem(folder);
            }

            Flush(folder, path!);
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
        const uint NoReplace = 1;
        try
        {
            if (OperatingSystem.IsLinux() && RenameAt(CurrentFolder, from, CurrentFolder, to, NoReplace) == 0)
            {
                return true;
            }
        }
        catch (EntryPointNotFoundException)
        {
            // Older versions of musl and glibc lack the call.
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

    /// <summary>fcntl, for the commands that take no argument.</summary>
    [LibraryImport(Libc, EntryPoint = "fcntl")]
    public static partial int Control(int descriptor, int command);

    [LibraryImport(Libc, EntryPoint = "realpath", StringMarshalling = StringMarshalling.Utf8)]
    private static partial nint RealPath(string path, Span<byte> real);

    [LibraryImport(Libc, EntryPoint = "fsync", SetLastError = true)]
    private static partial int Sync(SafeFileHandle file);

    [LibraryImport(Libc, EntryPoint = "syncfs")]
    private static partial int SyncFileSystem(SafeFileHandle file);

    [LibraryImport(Libc, EntryPoint = "sync_file_range")]
    private static partial int SyncFileRange(SafeFileHandle file, long offset, long length, uint flags);

    [LibraryImport(Libc, EntryPoint = "renameat2", StringMarshalling = StringMarshalling.Utf8, SetLastError = true)]
    private static partial int RenameAt(int fromFolder, string from, int toFolder, string to, uint flags);

    [LibraryImport(Libc, EntryPoint = "link", StringMarshalling = StringMarshalling.Utf8, SetLastError = true)]
    private static partial int Link(string from, string to);

    [LibraryImport(Libc, EntryPoint = "open", StringMarshalling = StringMarshalling.Utf8, SetLastError = true)]
    private static partial int Open(string path, int flags, int mode);

    [LibraryImport(Libc, EntryPoint = "fchown")]
    private static partial int ChangeOwner(SafeFileHandle file, int user, int group);

    [LibraryImport(Libc, EntryPoint = "posix_fadvise")]
    private static partial int Advise(SafeFileHandle file, long offset, long length, int advice);
}
