using System.Buffers;
using System.Text.Json;
using Microsoft.Win32.SafeHandles;

namespace ChaChaFrames.Gateway;

/// <summary>Prints values as JSON lines, in ASCII with every control character escaped.</summary>
internal sealed class ValuePrinter(Stream output) : IDisposable
{
    private readonly ArrayBufferWriter<byte> _lines = new();
    private readonly Utf8JsonWriter _json = new(Stream.Null);

    public static ValuePrinter ToStandardOutput()
    {
        // The console's stream hides a closed pipe, so `monitor | head` would go on consuming frames for ever.
        if (!OperatingSystem.IsWindows())
        {
            var direct = new FileStream(new SafeFileHandle(1, ownsHandle: false), FileAccess.Write, bufferSize: 0);
            if (!direct.CanSeek && Console.IsOutputRedirected)
            {
                return new ValuePrinter(direct);
            }

            direct.Dispose();
        }

        return new ValuePrinter(Console.OpenStandardOutput());
    }

    /// <summary>Prints, with one write, those of the frames that carry a value.</summary>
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

        output.Write(_lines.WrittenSpan);
        output.Flush();
    }

    public void Dispose()
    {
        _json.Dispose();
        output.Dispose();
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
