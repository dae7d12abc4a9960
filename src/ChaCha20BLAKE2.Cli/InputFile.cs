namespace ChaCha20BLAKE2.Cli;

internal static class InputFile
{
    /// <summary>Opens a file that the user named, unbuffered, with plain words for the usual mistakes.</summary>
    public static FileStream Open(string path)
    {
        if (path.Length == 0)
        {
            throw new UsageException("A file name is empty.");
        }

        try
        {
            return new FileStream(path, FileMode.Open, FileAccess.Read, FileShare.Read, 0, FileOptions.SequentialScan);
        }
        catch (UnauthorizedAccessException) when (Directory.Exists(path))
        {
            throw new IOException($"'{path}' is a folder, not a file.");
        }
    }
}
