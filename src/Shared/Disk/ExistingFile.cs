namespace Shared;

internal static class ExistingFile
{
    /// <summary>Opens a file or a device, unbuffered. As with <c>cat</c>, an advisory lock is no obstacle.</summary>
    public static FileStream Open(string path, FileAccess access = FileAccess.Read, bool isAsync = false)
    {
        path = UserPath.Resolve(path);
        if (UnixFileSystem.TryOpen(path, access) is { } file)
        {
            return new FileStream(file, access, bufferSize: 0);
        }

        // After a failure above, this fails too, with the usual exception.
        FileShare share = access == FileAccess.Read ? FileShare.Read : FileShare.ReadWrite;
        FileOptions options = FileOptions.SequentialScan | (isAsync ? FileOptions.Asynchronous : 0);
        return new FileStream(path, FileMode.Open, access, share, bufferSize: 0, options);
    }

    /// <summary>A named pipe on Linux, opened so that a token can end every wait for its other side.</summary>
    public static HandleStream? TryOpenPipe(string path, FileAccess access, CancellationToken token) =>
        FileIdentity.Of(path).Type == FileType.Pipe && LinuxFiles.TryOpenPipe(path, access, token) is { } pipe
            ? new HandleStream(pipe, access, $"'{path}'")
            : null;
}
