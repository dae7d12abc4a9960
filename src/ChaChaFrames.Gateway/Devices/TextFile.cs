using System.Text;

namespace ChaChaFrames.Gateway;

/// <summary>A file that a person wrote, with the encoding that saves it back as it was.</summary>
internal sealed record TextFile(string Text, Encoding Encoding)
{
    /// <summary>Opening a folder would only report that access is denied.</summary>
    public static void ThrowIfFolder(string path)
    {
        if (Directory.Exists(path))
        {
            throw new ToolException(ExitCode.Usage, $"{path} is a folder, not a file.");
        }
    }

    public static TextFile Read(string path, int maxBytes, string limitInWords)
    {
        ThrowIfFolder(path);

        // The length of a pipe is not known in advance, so the limit applies to what is read.
        using FileStream file = File.OpenRead(path);
        using var bytes = new MemoryStream();
        var chunk = new byte[64 * 1024];
        for (int count; (count = file.Read(chunk)) > 0;)
        {
            if (bytes.Length + count > maxBytes || (file.CanSeek && file.Length > maxBytes))
            {
                throw new ToolException(ExitCode.BadData, $"{path} is larger than the limit of {limitInWords}.");
            }

            bytes.Write(chunk, 0, count);
        }

        bytes.Position = 0;
        using var reader = new StreamReader(bytes, new UTF8Encoding(encoderShouldEmitUTF8Identifier: false));
        string text = reader.ReadToEnd();

        // After a BOM the reader cannot be made to throw, so the sign of invalid bytes is what it put in their place.
        return text.Contains('\uFFFD', StringComparison.Ordinal)
            ? throw new ToolException(ExitCode.BadData, $"{path} is not UTF-8 text. Save it as UTF-8.")
            : new TextFile(text, reader.CurrentEncoding);
    }
}
