using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>Differs from an earlier one if the file was written to or replaced in between.</summary>
internal readonly record struct FileStamp(FileIdentity Identity, long Length, DateTime Written)
{
    /// <param name="file">A regular file.</param>
    public static FileStamp Of(SafeFileHandle file) =>
        new(FileIdentity.Of(file), RandomAccess.GetLength(file), File.GetLastWriteTimeUtc(file));

    /// <summary>The default if there is no regular file here.</summary>
    public static FileStamp Of(string path)
    {
        if (FileIdentity.Of(path).Type != FileType.Regular)
        {
            return default;
        }

        using FileStream file = ExistingFile.Open(path);
        return Of(file.SafeFileHandle);
    }
}
