using System.CommandLine;
using static ChaChaFrames.Gateway.CheckedOptions;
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
            string? mistyped = Arguments.UnknownOptions(arguments).FirstOrDefault(word => word[1] == '-');
            Require(mistyped is null, $"There is no option '{mistyped}'. Write -- before an ID that starts so.");
            string path = arguments.GetRequiredValue(Devices);
            string name = arguments.GetRequiredValue(id).Trim();
            Require(DevicesLoader.IsValidId(name), $"An ID must be 1 to {DevicesLoader.MaxIdBytes} bytes.");

            uint? wanted = arguments.GetResult(number) is null ? null : arguments.GetValue(number);
            uint added = await DevicesEditor.AddAsync(path, name, wanted, cancellation);
            Console.WriteLine(SafeText.Message($"Added {name} as device {added}. Its key is in {path}."));
        });
        return command;
    }
}
