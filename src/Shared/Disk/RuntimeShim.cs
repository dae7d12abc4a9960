using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>
/// The runtime's own layer under System.IO, for the calls whose structure and flags differ between one libc and
/// the next. It is private to the runtime, so nothing here is called unless <see cref="IsKnown"/>.
/// </summary>
internal static partial class RuntimeShim
{
    private const string Library = "libSystem.Native";
    private const int TypeMask = 0xF000;
    private const int WriteOnly = 0x01;
    private const int CloseOnExec = 0x10;
    private const int SequentialAccess = 2;

    /// <summary>A version is added here once the tests of this class have passed on it.</summary>
    public static bool IsKnown => UnixFileSystem.IsPresent && Environment.Version.Major is >= 8 and <= 11;

    public static FileIdentity Identify(string path) => Stat(path, out Status status) == 0 ? status.Identity : default;

    public static FileIdentity Identify(SafeFileHandle file) =>
        FStat(file, out Status status) == 0 ? status.Identity : default;

    /// <summary>Opens without the advisory lock that System.IO takes. Null on failure.</summary>
    public static SafeFileHandle? TryOpen(string path, FileAccess access)
    {
        SafeFileHandle file = Open(path, CloseOnExec | (access == FileAccess.Write ? WriteOnly : 0), 0);
        if (file.IsInvalid || Identify(file).Type == FileType.Directory)
        {
            file.Dispose();
            return null;
        }

        _ = Advise(file, 0, 0, SequentialAccess);
        return file;
    }

    [LibraryImport(Library, EntryPoint = "SystemNative_Stat", StringMarshalling = StringMarshalling.Utf8)]
    private static partial int Stat(string path, out Status status);

    [LibraryImport(Library, EntryPoint = "SystemNative_FStat")]
    private static partial int FStat(SafeFileHandle file, out Status status);

    [LibraryImport(Library, EntryPoint = "SystemNative_Open", StringMarshalling = StringMarshalling.Utf8)]
    private static partial SafeFileHandle Open(string path, int flags, int mode);

    [LibraryImport(Library, EntryPoint = "SystemNative_PosixFAdvise")]
    private static partial int Advise(SafeFileHandle file, long offset, long length, int advice);

    /// <summary>FileStatus of the runtime's pal_io.h, with room for it to grow.</summary>
    [StructLayout(LayoutKind.Explicit, Size = 256)]
    private readonly struct Status
    {
        [FieldOffset(4)]
        private readonly int _mode;

        [FieldOffset(88)]
        private readonly long _device;

        [FieldOffset(104)]
        private readonly long _inode;

        public FileIdentity Identity => new((FileType)(_mode & TypeMask), _device, _inode);
    }
}
