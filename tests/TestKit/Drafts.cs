namespace TestKit;

/// <summary>Finds outputs that are still being written. On Linux they have no name, so it looks in /proc.</summary>
public static class Drafts
{
    public static string[] In(string folder, int process)
    {
        try
        {
            return !OperatingSystem.IsLinux()
                ? Directory.GetFiles(folder, "*.tmp")
                : [.. Directory.GetFiles($"/proc/{process}/fd").Where(IsDraft)];
        }
        catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
        {
            // The process has ended.
            return [];
        }

        bool IsDraft(string descriptor) =>
            new FileInfo(descriptor).LinkTarget is { } file
            && file.Contains(Path.GetFileName(folder), StringComparison.Ordinal)
            && (file.EndsWith(" (deleted)", StringComparison.Ordinal) || Path.GetExtension(file) == ".tmp");
    }
}
