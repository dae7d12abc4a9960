using System.Security.Cryptography;
using System.Text;
using System.Text.Json;

namespace ChaChaFrames.Gateway;

/// <summary>Adds a device to a devices file by inserting text, so the user's comments and layout stay.</summary>
internal static class DevicesEditor
{
    /// <returns>The number of the new device: the one given, or the one after the highest.</returns>
    public static async Task<uint> AddAsync(string path, string id, uint? number, CancellationToken cancellation)
    {
        TextFile.ThrowIfFolder(path);

        // Renaming over a link would leave the real file behind.
        var target = new FileInfo(path);
        string realPath = (target.LinkTarget is null ? target : target.ResolveLinkTarget(true)!).FullName;
        Directory.CreateDirectory(Path.GetDirectoryName(realPath)!);
        using FileStream lockFile = await FileLocks.WaitAsync(
            () => new FileStream(realPath + ".lock", FileMode.OpenOrCreate, FileAccess.Write, FileShare.None),
            path, TimeSpan.FromSeconds(10), cancellation);

        TextFile old = Path.Exists(realPath) ? DevicesFile.ReadText(path) : Template();
        byte[] utf8 = Encoding.UTF8.GetBytes(old.Text);
        using DevicesFile file = DevicesParser.Parse(path, utf8);
        uint chosen = ChooseNumber(file, id, number);
        string key = RandomNumberGenerator.GetHexString(2 * Device.KeySize, lowercase: true);
        string text = Insert(utf8, file, $$"""{ "number": {{chosen}}, "id": {{Quote(id)}}, "key": "{{key}}" }""");

        // Never replace a file of keys with one that cannot be read back.
        byte[] bytes = [.. old.Encoding.Preamble, .. old.Encoding.GetBytes(text)];
        if (bytes.Length > DevicesFile.MaxBytes)
        {
            throw new ToolException(ExitCode.BadData, $"One more device would take {path} past the limit of 64 MiB.");
        }

        DevicesParser.Parse(path, Encoding.UTF8.GetBytes(text)).Dispose();
        Replace(realPath, bytes);
        return chosen;
    }

    private static uint ChooseNumber(DevicesFile file, string id, uint? wanted)
    {
        uint number = wanted ?? unchecked(file.Devices.Keys.DefaultIfEmpty().Max() + 1);
        return file.Devices.Values.FirstOrDefault(device => device.Number == number || device.Id == id) is { } taken
            ? throw new ToolException(ExitCode.Usage, $"{file.Path} already has device {taken.Number}, {taken.Id}.")
            : number;
    }

    private static string Insert(byte[] utf8, DevicesFile file, string entry)
    {
        string newLine = utf8.AsSpan().IndexOf("\r\n"u8) >= 0 ? "\r\n" : "\n";
        string head = Encoding.UTF8.GetString(utf8.AsSpan(..file.ListTail.Start));
        string tail = Encoding.UTF8.GetString(utf8.AsSpan(file.ListTail));
        string rest = Encoding.UTF8.GetString(utf8.AsSpan(file.ListTail.End..));
        string comma = file.Devices.Count > 0 && !HasComma(tail) ? "," : "";
        string comments = tail.TrimEnd();
        string closingSpace = tail[comments.Length..];
        return $"{head}{comma}{comments}{newLine}    {entry}{closingSpace}{rest}";
    }

    // A comma inside a comment does not count, so the JSON parser is asked: does an element after this text parse?
    private static bool HasComma(string tail)
    {
        try
        {
            JsonDocument.Parse($"[0{tail} 0]", new() { CommentHandling = JsonCommentHandling.Skip }).Dispose();
            return true;
        }
        catch (JsonException)
        {
            return false;
        }
    }

    private static void Replace(string path, byte[] bytes)
    {
        // A draft that a killed run left behind is deleted, not reused: its permissions are not known.
        string draft = path + ".chacha-frames-draft";
        File.Delete(draft);

        // Written through, because on Linux .NET 10 does not report a failed flush.
        var options = new FileStreamOptions
        {
            Mode = FileMode.CreateNew,
            Access = FileAccess.Write,
            Options = FileOptions.WriteThrough,
        };
        if (!OperatingSystem.IsWindows())
        {
            options.UnixCreateMode = UnixFileMode.UserRead | UnixFileMode.UserWrite;
        }

        try
        {
            using (var file = new FileStream(draft, options))
            {
                file.Write(bytes);
                file.Flush(flushToDisk: true);
            }

            File.Move(draft, path, overwrite: true);
        }
        finally
        {
            File.Delete(draft);
        }

        // .NET cannot flush a folder. On journalling file systems, flushing the file again commits its new name.
        using var saved = new FileStream(path, FileMode.Open, FileAccess.Write, FileShare.ReadWrite);
        saved.Flush(flushToDisk: true);
    }

    private static TextFile Template()
    {
        IEnumerable<string> registers = BaseStation.CreateRegisters().Select(register =>
            $"    {{ \"id\": {register.Id}, \"name\": {Quote(register.Name)}, "
            + $"\"type\": \"{register.Type.ToString().ToLowerInvariant()}\""
            + (register.IsWritable ? ", \"writable\": true }" : " }"));
        string text = $"{{\n  \"registers\": [\n{string.Join(",\n", registers)}\n  ],\n  \"devices\": [\n  ]\n}}\n";
        return new TextFile(text, new UTF8Encoding(false));
    }

    private static string Quote(string text) => $"\"{JsonEncodedText.Encode(text)}\"";
}
