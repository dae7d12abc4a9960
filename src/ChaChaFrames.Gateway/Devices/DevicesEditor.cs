using System.Security.Cryptography;
using System.Text;
using System.Text.Json;

namespace ChaChaFrames.Gateway;

/// <summary>Adds a device to a devices file by inserting text, so the user's comments and layout stay.</summary>
internal static class DevicesEditor
{
    // The registers of the reference base station.
    private const string NewFile = """
        {
          "registers": [
            { "id": 0, "name": "temperature", "type": "real", "unit": "°C" },
            { "id": 1, "name": "current1", "type": "real", "unit": "A" },
            { "id": 2, "name": "current2", "type": "real", "unit": "A" },
            { "id": 3, "name": "voltage1", "type": "real", "unit": "V" },
            { "id": 4, "name": "voltage2", "type": "real", "unit": "V" },
            { "id": 5, "name": "relay1", "type": "integer", "writable": true },
            { "id": 6, "name": "relay2", "type": "integer", "writable": true }
          ],
          "devices": [
          ]
        }

        """;

    /// <returns>The number of the new device: the one given, or the one after the highest.</returns>
    public static async Task<uint> AddAsync(string path, string id, uint? number, CancellationToken cancellation)
    {
        UserFile.ThrowIfFolder(path);

        // Every name of the file must lead to one lock. What is still a link after this leads to a file yet to be made.
        var target = new FileInfo(UserPath.FollowLinks(path));
        string realPath = (target.LinkTarget is null ? target : target.ResolveLinkTarget(true)!).FullName;
        Directory.CreateDirectory(Path.GetDirectoryName(realPath)!);
        using FileStream lockFile = await FileLocks.WaitAsync(
            () => new FileStream(realPath + ".lock", FileMode.OpenOrCreate, FileAccess.Write, FileShare.None),
            $"{path} is in use by another process.", TimeSpan.FromSeconds(10), cancellation);

        TextFile old = Path.Exists(realPath) ? DevicesFile.ReadText(path) : new TextFile(path, NewFile);
        byte[] utf8 = Encoding.UTF8.GetBytes(old.Text);
        using DevicesFile file = DevicesLoader.Parse(path, utf8);
        uint chosen = ChooseNumber(file, id, number);
        string key = RandomNumberGenerator.GetHexString(2 * Device.KeySize, lowercase: true);
        string text = Insert(utf8, file, $$"""{ "number": {{chosen}}, "id": {{Quote(id)}}, "key": "{{key}}" }""");

        // Never replace a file of keys with one that cannot be read back.
        byte[] bytes = (old with { Text = text }).ToBytes();
        if (bytes.Length > DevicesFile.MaxBytes)
        {
            throw new InvalidDataException($"One more device would take {path} past the limit of 64 MiB.");
        }

        DevicesLoader.Parse(path, Encoding.UTF8.GetBytes(text)).Dispose();
        UserFile.WriteSecret(realPath, bytes, cancellation);
        return chosen;
    }

    private static uint ChooseNumber(DevicesFile file, string id, uint? wanted)
    {
        uint highest = file.Devices.Keys.DefaultIfEmpty().Max();
        if (wanted is null && highest == uint.MaxValue)
        {
            throw new WrongArgumentException(
                $"{file.Path} has device {highest}, and no number comes after it. Choose one with --number.");
        }

        uint number = wanted ?? (highest + 1);
        if (file.Devices.Values.FirstOrDefault(device => device.Number == number || device.Id == id) is { } taken)
        {
            throw new WrongArgumentException($"{file.Path} already has device {taken.Number}, {taken.Id}.");
        }

        return number;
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

    private static string Quote(string text) => $"\"{JsonEncodedText.Encode(text)}\"";
}
