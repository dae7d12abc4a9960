using System.CommandLine;
using static ChaChaFrames.Gateway.CheckedOptions;
using static ChaChaFrames.Gateway.SharedOptions;

namespace ChaChaFrames.Gateway;

internal static class GatewayCommand
{
    public static Command Create()
    {
        Option<int> buffer = InRange(
            "--buffer", "BYTES", "The size of each direction's ring buffer.",
            FrameRing.MinCapacity, 256 * 1024 * 1024, Forwarder.DefaultBufferBytes);
        var trace = new Option<bool>("--trace") { Description = "Show each parsing stage and its time." };
        Command command = new Command("gateway", "Forward frames between a serial line and the broker, with no key.")
        {
            Serial, Baud, NoDtr, Number, buffer, trace, BrokerOptions.ClientId,
        }.WithBrokerOptions();
        command.SetAction((arguments, cancellation) => new Forwarder(
            arguments.GetSerialLine(),
            arguments.GetBroker(),
            arguments.GetValue(Number),
            arguments.GetValue(buffer),
            arguments.GetValue(trace),
            Log.Report).RunAsync(cancellation));
        return command;
    }
}
