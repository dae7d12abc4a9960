using System.Collections.Concurrent;
using System.Globalization;
using System.Text;
using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>A path as the operating system reads it. Every path from a user passes here before System.IO.</summary>
internal static class UserPath
{
    private const int MostLinks = 40;

    private static readonly ConcurrentDictionary<FileIdentity, SafeFileHandle> HeldFolders = [];

    /// <summary>The full path, which System.IO will take for the same file as <c>cat</c> would.</summary>
    /// <remarks>System.IO drops <c>link/..</c> as text, while on Unix it is the parent of the link's target.</remarks>
    public static string Resolve(string path)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        if (!UnixFileSystem.IsPresent)
        {
            return Path.GetFullPath(path);
        }

        // Half a surrogate pair would be written as U+FFFD, which makes different names the same.
        if (Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(path)) != path)
        {
            throw new IOException($"The name '{path}' is not valid Unicode.");
        }

        // Up to the last "..", or all of a path that ends in ".", the system must find the folder.
        int lastParent = $"/{path}/".LastIndexOf("/../", StringComparison.Ordinal);
        int afterParent = lastParent < 0 ? 0 : lastParent + 2;
        int end = path.EndsWith("/.", StringComparison.Ordinal) ? path.Length : afterParent;
        if (end == 0 && Path.IsPathRooted(path))
        {
            return Path.GetFullPath(path);
        }

        if (FindFolder(end == 0 ? "." : path[..end]) is not { } folder)
        {
            throw new DirectoryNotFoundException($"The folder '{path[..end]}' does not exist.");
        }

        return Path.GetFullPath(Path.Join(folder, path.AsSpan(end)));
    }

    /// <summary>As <see cref="Resolve"/>, and if that is a link to a file, the file.</summary>
    public static string FollowLinks(string path)
    {
        path = Resolve(path);
        if (!UnixFileSystem.IsPresent)
        {
            return (File.Exists(path) ? File.ResolveLinkTarget(path, returnFinalTarget: true)?.FullName : null) ?? path;
        }

        if (UnixFileSystem.RealPath(path) is { } real)
        {
            return real;
        }

        // It is yet to be made, perhaps in a linked folder, or it lies in a folder that is held.
        string parent = Path.GetDirectoryName(path)!;
        string folder = FindFolder(parent) ?? FollowLinks(parent);
        return FileIdentity.Of(path).HoldsData && new FileInfo(path).LinkTarget is { } target
            ? FollowLinks(Path.Combine(folder, target))
            : Path.Join(folder, Path.GetFileName(path));
    }

    /// <summary>The descriptor of ours that the path stands for, as /dev/stdout and /dev/fd/1 do for 1.</summary>
    public static int? DescriptorNamedBy(string path)
    {
        string? next = UnixFileSystem.IsPresent ? Resolve(path) : null;
        for (int links = 0; next is not null && links < MostLinks; links++)
        {
            string? folder = Path.GetDirectoryName(next);
            if (int.TryParse(Path.GetFileName(next), NumberStyles.None, CultureInfo.InvariantCulture, out int number)
                && HoldsDescriptors(UnixFileSystem.RealPath(folder!)))
            {
                return number;
            }

            next = new FileInfo(next).LinkTarget is { } target ? Path.Combine(folder!, target) : null;
        }

        return null;
    }

    /// <summary>
    /// A full path to a folder. System.IO takes no other kind, yet a folder above may be closed to us. Then this one is
    /// held open for good, and gets a name in /proc.
    /// </summary>
    private static string? FindFolder(string path)
    {
        string? real = UnixFileSystem.RealPath(path);
        if (Path.Exists(real) || LinuxFiles.TryHoldFolder(path) is not { } folder)
        {
            return real;
        }

        SafeFileHandle held = HeldFolders.GetOrAdd(FileIdentity.Of(folder), folder);
        if (held != folder)
        {
            folder.Dispose();
        }

        return LinuxFiles.NameOf(held);
    }

    private static bool HoldsDescriptors(string? folder) => folder == "/dev/fd"
        || (folder?.Split('/') is ["", "proc", string process, .., "fd"] && process == $"{Environment.ProcessId}");
}
