using System.Buffers;
using System.Text.Json;

namespace ChaChaFrames.Gateway;

/// <summary>Prints values as JSON lines, in ASCII with every control character escaped.</summary>
internal sealed class ValuePrinter(Stream output) : IDisposable
{
    // PIPE_BUF: a pipe takes this much whole or not at all, so a process that ends while it waits tears no line.
    private static readonly int AtomicWrite = OperatingSystem.IsLinux() ? 4096 : 512;

    private readonly ArrayBufferWriter<byte> _lines = new();
    private readonly Utf8JsonWriter _json = new(Stream.Null);

    /// <summary>A line that a full disk tore in an earlier run is ended first, so that it spoils no other.</summary>
    public static ValuePrinter ToStandardOutput()
    {
        Stream output = StandardStreams.OpenOutput();
        if (EndsInTornLine())
        {
            output.Write("\n"u8);
        }

        return new(output);
    }

    /// <summary>Prints those of the frames that carry a value.</summary>
    public void Print(params ReadOnlySpan<OpenedFrame> frames)
    {
        _lines.ResetWrittenCount();
        foreach (OpenedFrame frame in frames)
        {
            if (frame.Message.Value is { } value && frame.Device.Registers.Find(frame.Message.Register) is { } register)
            {
                AddLine(frame.Device, register, value);
            }
        }

        for (ReadOnlySpan<byte> rest = _lines.WrittenSpan; !rest.IsEmpty;)
        {
            int end = rest[..Math.Min(rest.Length, AtomicWrite)].LastIndexOf((byte)'\n');
            int length = 1 + (end >= 0 ? end : rest.IndexOf((byte)'\n'));
            output.Write(rest[..length]);
            rest = rest[length..];
        }
    }

    public void Dispose()
    {
        _json.Dispose();
        output.Dispose();
    }

    // A shell opens the file for writing alone, and only Linux can open it again by its descriptor.
    private static bool EndsInTornLine()
    {
        if (!OperatingSystem.IsLinux()
            || FileIdentity.Of(StandardStreams.HandleOf(StandardStreams.Output)).Type != FileType.Regular)
        {
            return false;
        }

        try
        {
            using FileStream file = ExistingFile.Open("/proc/self/fd/1");
            file.Position = Math.Max(0, file.Length - 1);
            return file.ReadByte() is not (-1 or '\n');
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            return false;
        }
    }

    private void AddLine(Device device, Register register, RegisterValue value)
    {
        _json.Reset(_lines);
        _json.WriteStartObject();
        _json.WriteString("device", device.Id);
        _json.WriteNumber("register", register.Id);
        _json.WriteString("name", register.Name);
        _json.WritePropertyName("value");
        if (value.Type == RegisterType.String)
        {
            _json.WriteStringValue(value.AsString());
        }
        else
        {
            _json.WriteRawValue(value.ToString());
        }

        _json.WriteEndObject();
        _json.Flush();
        _lines.Write("\n"u8);
    }
}
