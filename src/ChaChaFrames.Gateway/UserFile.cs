namespace ChaChaFrames.Gateway;

/// <summary>Reads and writes the files that a command line names.</summary>
internal static class UserFile
{
    /// <summary>Opening a folder would only report that access is denied.</summary>
    public static void ThrowIfFolder(string path)
    {
        if (Directory.Exists(UserPath.Resolve(path)))
        {
            throw new WrongArgumentException($"{path} is a folder, not a file.");
        }
    }

    /// <summary>Text that is valid throughout.</summary>
    public static TextFile Read(string path, int maxKiB)
    {
        ThrowIfFolder(path);
        using Stream source = StandardStreams.OpenInput(path);
        var file = TextFile.Read(source, path, maxKiB);
        _ = file.Valid(file.Text);
        return file;
    }

    /// <summary>A password or a token.</summary>
    public static string ReadFirstLine(string path) => Read(path, maxKiB: 4).FirstLine();

    /// <summary>Replaces a file whole or not at all, with one that only its owner can read.</summary>
    public static void WriteSecret(string path, ReadOnlySpan<byte> bytes, CancellationToken cancellation)
    {
        using var file = new OutputFile(path, overwrite: true, ownerOnly: true, cancellation);
        file.KeepOwner();
        file.Stream.Write(bytes);
        file.Commit();
    }
}
