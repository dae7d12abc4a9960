using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>
/// What a path or a handle leads to, through any links: by device and inode, or on Windows by volume and file ID.
/// Where the system does not say, it is by name.
/// </summary>
internal readonly record struct FileIdentity(FileType Type, long Device, long Inode, string? Name = null)
{
    /// <summary>Whether writing here would take the place of something stored.</summary>
    public bool HoldsData => Type is FileType.Regular or FileType.BlockDevice;

    public static FileIdentity Of(string path)
    {
        if (path.Length > 0 && UnixStatus.Of(path) is { } status)
        {
            return status.Identity;
        }

        path = UserPath.Resolve(path);
        return (OperatingSystem.IsWindows() ? WindowsFileSystem.Identify(path) : null) ?? ByName(path);
    }

    public static FileIdentity Of(Stream stream) => stream switch
    {
        HandleStream direct => Of(direct.Handle),
        FileStream file => Of(file.SafeFileHandle) is { Type: not FileType.Missing } known ? known : Of(file.Name),
        _ => default,
    };

    public static FileIdentity Of(SafeFileHandle handle)
    {
        if (!UnixFileSystem.IsPresent)
        {
            return OperatingSystem.IsWindows() ? WindowsFileSystem.Identify(handle) ?? default : default;
        }

        int descriptor = (int)handle.DangerousGetHandle();
        return UnixStatus.Of("", descriptor)?.Identity ?? ByName($"/dev/fd/{descriptor}");
    }

    /// <summary>
    /// The safe guess: whatever exists holds data, so it is written only with leave to overwrite, and nothing directly
    /// in /dev is ever replaced.
    /// </summary>
    public static FileIdentity ByName(string path)
    {
        string? name = UnixFileSystem.IsPresent ? UnixFileSystem.RealPath(path) : path.ToUpperInvariant();
        if (name is null || !Path.Exists(path))
        {
            return default;
        }

        FileType ofFile = Path.GetDirectoryName(name) == "/dev" ? FileType.BlockDevice : FileType.Regular;
        return new(Directory.Exists(path) ? FileType.Directory : ofFile, 0, 0, name);
    }

    /// <summary>Whether both are one file. A terminal, a socket or /dev/null may well be input and output.</summary>
    public bool CollidesWith(FileIdentity other) => (HoldsData || Type == FileType.Pipe) && this == other;
}
