using System.Globalization;
using System.Text;

namespace Shared;

/// <summary>A path as the operating system reads it. Every path from a user passes here before System.IO.</summary>
internal static class UserPath
{
    private const int MostLinks = 40;

    /// <summary>The full path, which System.IO will take for the same file as <c>cat</c> would.</summary>
    /// <remarks>System.IO drops <c>link/..</c> as text, while on Unix it is the parent of the link's target.</remarks>
    public static string Resolve(string path)
    {
        string asText = Path.GetFullPath(path);
        if (!UnixFileSystem.IsPresent)
        {
            return asText;
        }

        // Half a surrogate pair would be written as U+FFFD, which makes different names the same.
        if (Encoding.UTF8.GetString(Encoding.UTF8.GetBytes(path)) != path)
        {
            throw new IOException($"The name '{path}' is not valid Unicode.");
        }

        // System.IO has put U+FFFD for invalid bytes in the current folder's name, and so may mean another folder.
        if (!Path.IsPathRooted(path) && asText.Contains('\uFFFD'))
        {
            _ = UnixFileSystem.RealPath(".");
        }

        // Up to the last "..", or all of a path that ends in ".", the system must find the folder.
        int lastParent = $"/{path}/".LastIndexOf("/../", StringComparison.Ordinal);
        int afterParent = lastParent < 0 ? 0 : lastParent + 2;
        int end = path.EndsWith("/.", StringComparison.Ordinal) ? path.Length : afterParent;
        if (end == 0)
        {
            return asText;
        }

        if (UnixFileSystem.RealPath(path[..end]) is not { } folder)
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

        // A file that is yet to be made may lie in a linked folder.
        return UnixFileSystem.RealPath(path)
            ?? Path.Join(FollowLinks(Path.GetDirectoryName(path)!), Path.GetFileName(path));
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

    private static bool HoldsDescriptors(string? folder) => folder == "/dev/fd"
        || (folder?.Split('/') is ["", "proc", string process, .., "fd"] && process == $"{Environment.ProcessId}");
}
