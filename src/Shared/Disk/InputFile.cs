namespace Shared;

internal static class InputFile
{
    /// <summary>Opens a file, unbuffered. As with <c>cat</c>, another's advisory lock is no obstacle.</summary>
    public static FileStream Open(string path, FileOptions options = FileOptions.None)
    {
        path = UserPath.Resolve(path);
        if (RuntimeShim.IsKnown && RuntimeShim.TryOpen(path, FileAccess.Read) is { } file)
        {
            return new FileStream(file, FileAccess.Read, bufferSize: 0);
        }

        // After a failure above, this fails too, with the usual exception.
        return new FileStream(
            path, FileMode.Open, FileAccess.Read, FileShare.Read, bufferSize: 0, options | FileOptions.SequentialScan);
    }
}
