using System.CommandLine;
using static ChaChaFrames.Gateway.CheckedOptions;
using Arguments = System.CommandLine.ParseResult;

namespace ChaChaFrames.Gateway;

/// <summary>The options that several commands have, and what they stand for.</summary>
internal static class SharedOptions
{
    public static readonly Option<string> Devices = Text("--devices", "FILE", "The devices file, with the keys.", true);
    public static readonly Option<string> State = Text("--state", "DIR", "The folder that keeps the counters.", true);
    public static readonly Option<string> Serial =
        Text("--serial", "PORT", "Such as /dev/ttyUSB0 or COM3, or tcp://HOST:PORT for a serial server.", true);

    public static readonly Option<uint> Number = InRange("--number", "N", "The device's number.", 0u, uint.MaxValue);
    public static readonly Option<int> Baud =
        InRange("--baud", "RATE", "The line's speed; it runs at 8N1.", 1, int.MaxValue, 115_200);

    public static readonly Option<bool> NoDtr =
        new("--no-dtr") { Description = "Leave DTR and RTS low, for a board that they would hold in reset." };

    public static DevicesFile LoadDevices(this Arguments arguments) =>
        DevicesFile.Load(arguments.GetRequiredValue(Devices));

    public static StateFolder GetState(this Arguments arguments) =>
        new(arguments.GetRequiredValue(State), Log.Report);

    public static SerialLine GetSerialLine(this Arguments arguments)
    {
        string name = arguments.GetRequiredValue(Serial);
        if (!name.Contains("://", StringComparison.Ordinal))
        {
            return SerialLine.ForPort(name, arguments.GetValue(Baud), raiseDtr: !arguments.GetValue(NoDtr));
        }

        Require(
            Uri.TryCreate(name, UriKind.Absolute, out Uri? url)
                && url is { Scheme: "tcp", Host.Length: > 0, Port: > 0, UserInfo: "", PathAndQuery: "/" or "" },
            "--serial must be the name of a port, or tcp://HOST:PORT.");
        return SerialLine.ForServer(url!);
    }
}
