using System.CommandLine;
using static ChaChaFrames.Gateway.SharedOptions;

namespace ChaChaFrames.Gateway;

internal static class AddDeviceCommand
{
    public static Command Create()
    {
        var id = new Argument<string>("ID") { Description = "The device's ID, such as bts-01." };
        Option<uint> number = InRange("--number", "N", "By default, the one after the highest.", 0u, uint.MaxValue);
        number.Required = false;
        var command = new Command("add-device", "Add a device with a fresh key to a new or existing devices file.")
        {
            id, Devices, number,
        };
        command.SetAction(async (arguments, cancellation) =>
        {
            (string path, string name) = (arguments.GetRequiredValue(Devices), arguments.GetRequiredValue(id).Trim());
            if (!DevicesParser.IsValidId(name))
            {
                throw new ToolException(ExitCode.Usage, $"An ID must be 1 to {DevicesParser.MaxIdBytes} bytes.");
            }

            uint? wanted = arguments.GetResult(number) is null ? null : arguments.GetValue(number);
            uint added = await DevicesEditor.AddAsync(path, name, wanted, cancellation);
            new Log(Console.WriteLine).Write($"Added {name} as device {added}. Its key is in {path}.");
        });
        return command;
    }
}
