using System.Buffers;
using System.Diagnostics.CodeAnalysis;
using System.Security.Cryptography;
using System.Text;
using System.Text.Json;

namespace ChaChaFrames.Gateway;

/// <summary>Checks what a devices file says, and names the line and column of whatever is wrong.</summary>
internal sealed class DevicesLoader(DevicesFile file, byte[] utf8)
{
    // Leaves most of a frame for the value.
    public const int MaxIdBytes = 255;

    private readonly Dictionary<(string What, string Value), int> _firstUse = [];

    public static DevicesFile Parse(string path, byte[] utf8, uint? exportKeyOf = null)
    {
        if (utf8.AsSpan().Trim(" \t\r\n"u8).IsEmpty)
        {
            throw new InvalidDataException($"{path} is empty. Restore it, or delete it and let add-device make one.");
        }

        var file = new DevicesFile(path, exportKeyOf);
        var loader = new DevicesLoader(file, utf8);
        try
        {
            loader.Load(DevicesJson.Parse(utf8));
            return file;
        }
        catch (JsonMistakeException mistake)
        {
            file.Dispose();
            ReadOnlySpan<byte> before = utf8.AsSpan(..mistake.Offset);
            int column = Encoding.UTF8.GetCharCount(before[(before.LastIndexOf((byte)'\n') + 1)..]) + 1;
            throw new InvalidDataException(
                $"{path}, line {loader.LineOf(mistake.Offset)}, column {column}: {mistake.Message}.");
        }
    }

    public static bool IsValidId(string id) =>
        !string.IsNullOrWhiteSpace(id) && id.Trim().Length == id.Length && Encoding.UTF8.GetByteCount(id) <= MaxIdBytes;

    private static void Require<T>([DoesNotReturnIf(false)] bool condition, Placed<T> where, string problem)
    {
        if (!condition)
        {
            throw new JsonMistakeException(where.Start, problem);
        }
    }

    private static string? UnitOf(Placed<DevicesJson.RegisterEntry> entry)
    {
        try
        {
            return entry.Value.Unit.ValueKind == JsonValueKind.String ? entry.Value.Unit.GetString()!.Trim() : null;
        }
        catch (InvalidOperationException)
        {
            throw new JsonMistakeException(entry.Start, "this register's unit is not valid Unicode");
        }
    }

    private void Load(Placed<DevicesJson> root)
    {
        DevicesJson json = root.Value;
        Require(json.Registers is not null, root, "the file has no \"registers\"");
        Require(json.Devices is not null, root, "the file has no \"devices\"");
        json.Registers.Value.ForEach(AddRegister);
        json.Devices.Value.ForEach(AddDevice);
        file.ListTail = (json.Devices.Value.LastOrDefault()?.End ?? (json.Devices.Start + 1))..(json.Devices.End - 1);
    }

    private void AddRegister(Placed<DevicesJson.RegisterEntry> entry)
    {
        DevicesJson.RegisterEntry json = entry.Value;
        Require(json.Id is not null, entry, "this register has no \"id\"");
        Require(json.Name is not null, entry, "this register has no \"name\"");
        Require(json.Type is not null, entry, "this register has no \"type\"");
        Claim("register ID", $"{json.Id.Value}", json.Id.Start);
        string name = json.Name.Value.Trim();
        Require(name.Length > 0, json.Name, "the name is empty");
        Require(file.Registers.Find(name) is null, json.Name, "an earlier register has this name");
        RegisterType type = json.Type.Value.Trim().ToLowerInvariant() switch
        {
            "integer" => RegisterType.Integer,
            "real" => RegisterType.Real,
            "string" => RegisterType.String,
            _ => throw new JsonMistakeException(json.Type.Start, "the type must be integer, real or string"),
        };
        bool isSwitch = json.Switch.ValueKind is JsonValueKind.True or JsonValueKind.False
            ? json.Switch.GetBoolean()
            : name.StartsWith("relay", StringComparison.OrdinalIgnoreCase);
        file.Registers.Add(new Register(json.Id.Value, name, type, json.Writable?.Value ?? false));
        file.Looks.Add(json.Id.Value, new RegisterLook(UnitOf(entry), isSwitch && type == RegisterType.Integer));
    }

    private void AddDevice(Placed<DevicesJson.DeviceEntry> entry)
    {
        const int Digits = 2 * Device.KeySize;
        DevicesJson.DeviceEntry json = entry.Value;
        Require(json.Number is not null, entry, "this device has no \"number\"");
        Require(json.Id is not null, entry, "this device has no \"id\"");
        Require(json.Key is not null, entry, "this device has no \"key\"");
        Claim("device number", $"{json.Number.Value}", json.Number.Start);
        Require(
            IsValidId(json.Id.Value), json.Id, $"an ID must be 1 to {MaxIdBytes} bytes with no space at either end");
        Claim("device ID", json.Id.Value, json.Id.Start);
        string hex = json.Key.Value.Trim();
        Require(
            hex.Length == Digits, json.Key,
            $"a key must be {Digits} hex digits, and this one has {hex.Length} characters");
        Claim("key", hex.ToLowerInvariant(), json.Key.Start);

        Span<byte> key = stackalloc byte[Device.KeySize];
        try
        {
            Require(
                Convert.FromHexString(hex, key, out _, out _) == OperationStatus.Done, json.Key,
                "this key has a character that is not a hex digit");
            file.Add(json.Number.Value, json.Id.Value, key);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(key);
        }
    }

    private void Claim(string what, string value, int offset)
    {
        if (!_firstUse.TryAdd((what, value), offset))
        {
            throw new JsonMistakeException(
                offset, $"duplicate {what}; it is already used on line {LineOf(_firstUse[(what, value)])}");
        }
    }

    private int LineOf(int offset) => utf8.AsSpan(..offset).Count((byte)'\n') + 1;
}
