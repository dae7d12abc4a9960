using System.Runtime.InteropServices;
using static System.Runtime.InteropServices.MemoryMarshal;

namespace Shared;

/// <summary>What statx says on Linux, and stat on Apple's systems: unlike Linux's stat, each has one layout.</summary>
internal readonly partial record struct UnixStatus(FileIdentity Identity, (int User, int Group) Owner)
{
    private const int TypeBits = 0xF000;

    /// <summary>Follows links. The default if nothing is there, and null on a system without these calls.</summary>
    /// <param name="path">Empty for the descriptor itself.</param>
    /// <param name="descriptor">An open file, if there is no path.</param>
    public static UnixStatus? Of(string path, int descriptor = UnixFileSystem.CurrentFolder)
    {
        const int EmptyPath = 0x1000, BasicFields = 0x7FF, Forbidden = 1, NoSuchCall = 38;
        if (!UnixFileSystem.IsPresent)
        {
            return null;
        }

        Span<byte> fields = stackalloc byte[256];
        try
        {
            if (UnixFileSystem.IsApple)
            {
                return AppleStat(path, descriptor, fields) == 0 ? Parse(fields, Read<int>(fields), 4, 8, 16) : new();
            }

            if (Statx(descriptor, path, EmptyPath, BasicFields, fields) == 0)
            {
                return Parse(fields, Read<long>(fields[136..]), 28, 32, 20);
            }

            return Marshal.GetLastPInvokeError() is Forbidden or NoSuchCall ? null : new UnixStatus();
        }
        catch (EntryPointNotFoundException)
        {
            return null;
        }
    }

    private static UnixStatus Parse(Span<byte> fields, long device, int modeAt, int inodeAt, int ownerAt) => new(
        new((FileType)(Read<ushort>(fields[modeAt..]) & TypeBits), device, Read<long>(fields[inodeAt..])),
        (Read<int>(fields[ownerAt..]), Read<int>(fields[(ownerAt + 4)..])));

    // On x64 the plain name is that of an older structure.
    private static int AppleStat(string path, int descriptor, Span<byte> fields)
    {
        bool isX64 = RuntimeInformation.ProcessArchitecture == Architecture.X64;
        if (path.Length > 0)
        {
            return isX64 ? Stat64(path, fields) : Stat(path, fields);
        }

        return isX64 ? Stat64(descriptor, fields) : Stat(descriptor, fields);
    }

    [LibraryImport("libc", EntryPoint = "statx", StringMarshalling = StringMarshalling.Utf8, SetLastError = true)]
    private static partial int Statx(int folder, string path, int flags, int wanted, Span<byte> fields);

    [LibraryImport("libc", EntryPoint = "stat", StringMarshalling = StringMarshalling.Utf8)]
    private static partial int Stat(string path, Span<byte> fields);

    [LibraryImport("libc", EntryPoint = "stat64", StringMarshalling = StringMarshalling.Utf8)]
    private static partial int Stat64(string path, Span<byte> fields);

    [LibraryImport("libc", EntryPoint = "fstat")]
    private static partial int Stat(int descriptor, Span<byte> fields);

    [LibraryImport("libc", EntryPoint = "fstat64")]
    private static partial int Stat64(int descriptor, Span<byte> fields);
}
