using System.Security.Cryptography;
using System.Text;

namespace ChaChaFrames.Gateway;

/// <summary>The registers and the devices, with their keys, that a devices file lists.</summary>
internal sealed class DevicesFile(string path, uint? exportKeyOf) : IDisposable
{
    public const int MaxBytes = 64 * 1024 * 1024;

    private readonly byte[] _exportedKey = GC.AllocateArray<byte>(Device.KeySize, pinned: true);

    public string Path => path;

    /// <summary>The key of the one device that loading named. A <see cref="Device"/> never shows its own.</summary>
    public ReadOnlySpan<byte> ExportedKey
    {
        get
        {
            if (exportKeyOf is not { } number || !Devices.ContainsKey(number))
            {
                throw new InvalidOperationException("No key was exported.");
            }

            return _exportedKey;
        }
    }

    public RegisterMap Registers { get; } = [];

    public Dictionary<byte, RegisterLook> Looks { get; } = [];

    public Dictionary<uint, Device> Devices { get; } = [];

    /// <summary>
    /// In the UTF-8 text, from the end of the last device, or of the opening bracket, to the closing one.
    /// </summary>
    public Range ListTail { get; set; }

    public static TextFile ReadText(string path)
    {
        if (!System.IO.Path.Exists(UserPath.Resolve(path)))
        {
            throw new IOException($"There is no devices file {path}. add-device makes one.");
        }

        return UserFile.Read(path, MaxBytes >> 10);
    }

    public static DevicesFile Load(string path, uint? exportKeyOf = null) =>
        DevicesLoader.Parse(path, Encoding.UTF8.GetBytes(ReadText(path).Text), exportKeyOf);

    public void Add(uint number, string id, ReadOnlySpan<byte> key)
    {
        Devices.Add(number, new Device(number, id, key, Registers));
        if (number == exportKeyOf)
        {
            key.CopyTo(_exportedKey);
        }
    }

    public Device Find(uint number)
    {
        if (!Devices.TryGetValue(number, out Device? device))
        {
            throw new WrongArgumentException($"{path} has no device with the number {number}.");
        }

        return device;
    }

    public void Dispose()
    {
        CryptographicOperations.ZeroMemory(_exportedKey);
        foreach (Device device in Devices.Values)
        {
            device.Dispose();
        }
    }
}
