using System.CommandLine;
using System.Text;
using static ChaChaFrames.Gateway.CheckedOptions;
using static ChaChaFrames.Gateway.SharedOptions;

namespace ChaChaFrames.Gateway;

internal static class HeaderCommand
{
    public static Command Create()
    {
        Option<string> output = Text("--output", "FILE", "The header to write. It holds the device's key.", true);
        output.Aliases.Add("-o");
        var force = new Option<bool>("--force") { Description = "Replace the file if it exists." };
        var command = new Command("header", "Write the C header with one device's number, ID, key and registers.")
        {
            Devices, Number, output, force,
        };
        command.SetAction((arguments, cancellation) =>
        {
            uint number = arguments.GetValue(Number);
            string path = arguments.GetRequiredValue(output);
            using DevicesFile devices = DevicesFile.Load(arguments.GetRequiredValue(Devices), exportKeyOf: number);
            Device device = devices.Find(number);
            CheckTarget(path, devices.Path, arguments.GetValue(force));

            using var file = new OutputFile(path, arguments.GetValue(force), ownerOnly: true, cancellation);
            file.Stream.Write(Encoding.ASCII.GetBytes(DeviceHeader.Format(device, devices.ExportedKey)));
            file.Commit();
            Log.Write($"Wrote {path}. It holds the key of {device.Id}: keep it out of version control.");
            return Task.CompletedTask;
        });
        return command;
    }

    private static void CheckTarget(string path, string devicesPath, bool force)
    {
        FileIdentity existing = FileIdentity.Of(path);
        if (existing.CollidesWith(FileIdentity.Of(devicesPath)))
        {
            throw new ToolException(ExitCode.Usage, $"{path} is the devices file. Give the header another name.");
        }

        if (existing.HoldsData && !force)
        {
            throw new ToolException(ExitCode.InputOutput, $"{path} already exists. Add --force to replace it.");
        }
    }
}
