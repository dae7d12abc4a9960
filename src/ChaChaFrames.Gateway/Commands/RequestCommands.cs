using System.CommandLine;
using static ChaChaFrames.Gateway.CheckedOptions;
using static ChaChaFrames.Gateway.SharedOptions;

namespace ChaChaFrames.Gateway;

/// <summary>The set and get commands.</summary>
internal static class RequestCommands
{
    private static readonly Argument<string> RegisterName = new("REGISTER") { Description = "Its name or its ID." };
    private static readonly Option<double> Patience = ReplyTimeout("How long to wait for the reply.");

    public static Command CreateGet() => Create("get", "Read a register of one device.", null);

    public static Command CreateSet() => Create(
        "set",
        "Write a register of one device, and print the value in its reply.",
        new Argument<string>("VALUE") { Description = "An integer, a real with a decimal point, or text." });

    private static Command Create(string name, string description, Argument<string>? value)
    {
        Command command =
            new Command(name, description) { RegisterName, Number, Devices, State, Patience }.WithBrokerOptions();
        if (value is not null)
        {
            command.Add(value);
        }

        command.SetAction(async (arguments, cancellation) =>
        {
            Broker broker = arguments.GetBroker();
            using DevicesFile devices = arguments.LoadDevices();
            Device device = devices.Find(arguments.GetValue(Number));
            Register register = FindRegister(devices, arguments.GetRequiredValue(RegisterName));
            Message request = ValueText.ToRequest(register, value is null ? null : arguments.GetRequiredValue(value));

            var timeout = TimeSpan.FromSeconds(arguments.GetValue(Patience));
            var requester = new Requester(broker, arguments.GetState(), device, timeout, Log.Report);
            RequestOutcome outcome = await requester.RequestAsync(request, cancellation);
            if (outcome.Reply is not { } reply)
            {
                throw NoReply(outcome, device, timeout, cancellation);
            }

            if (reply.Message.Value is null)
            {
                string hint = value is not null && !register.IsWritable ? ", which is read-only" : "";
                throw new ToolException(
                    ExitCode.BadData, $"Device {device.Number} refused to {name} {register.Name}{hint}.");
            }

            using var printer = ValuePrinter.ToStandardOutput();
            printer.Print(reply);
        });
        return command;
    }

    private static Register FindRegister(DevicesFile devices, string text)
    {
        Register? register =
            devices.Registers.Find(text) ?? (byte.TryParse(text, out byte id) ? devices.Registers.Find(id) : null);
        if (register is null)
        {
            string names = string.Join(", ", devices.Registers.Select(other => other.Name));
            throw new ToolException(ExitCode.Usage, $"{devices.Path} has no register {text}. It has: {names}.");
        }

        return register;
    }

    private static ToolException NoReply(
        RequestOutcome outcome, Device device, TimeSpan timeout, CancellationToken cancellation)
    {
        const string MayTakeEffect = "The request may have been sent, and may still take effect.";
        if (cancellation.IsCancellationRequested)
        {
            return new(ExitCode.Interrupted, $"Interrupted. {MayTakeEffect}");
        }

        if (outcome.Failure is { } failure)
        {
            return new(ExitCode.InputOutput, $"{failure.Message} {MayTakeEffect}");
        }

        return new(
            ExitCode.InputOutput,
            $"No reply from device {device.Number} in {timeout.TotalSeconds} s. The request, counter "
            + $"{outcome.Counter}, may still take effect. Check the gateway, the node and its key; after a loss of "
            + "state, use advance.");
    }
}
