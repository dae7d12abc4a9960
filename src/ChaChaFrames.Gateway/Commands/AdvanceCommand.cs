using System.CommandLine;
using static ChaChaFrames.Gateway.CheckedOptions;
using static ChaChaFrames.Gateway.SharedOptions;

namespace ChaChaFrames.Gateway;

internal static class AdvanceCommand
{
    public static Command Create()
    {
        Option<ulong> past = InRange(
            "--past", "COUNTER", "At least the receiver's last counter.", 0UL, FrameSender.MaxCounter - 1);
        var node = new Option<bool>("--node") { Description = "Move the simulated node's counter, not the server's." };
        var command = new Command("advance", "Move a sender that lost its state past its old counter.")
        {
            State, Number, past, node,
        };
        command.SetAction(async (arguments, cancellation) =>
        {
            uint number = arguments.GetValue(Number);
            bool isNode = arguments.GetValue(node);
            string file = isNode ? StateFolder.NodeSending(number) : StateFolder.ServerSending;
            FrameDirection direction = isNode ? FrameDirection.FromNode : FrameDirection.ToNode;
            using FileCounterStore counters = await arguments.GetState().OpenAsync(file, cancellation);
            new FrameSender(direction, counters).AdvancePast(number, arguments.GetValue(past));
            string way = isNode ? "from" : "to";
            Console.WriteLine(
                $"The next frame {way} device {number} has counter {counters.Read(direction, number) + 1}.");
        });
        return command;
    }
}
