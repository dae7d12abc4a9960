using System.CommandLine;
using System.Globalization;
using static ChaChaFrames.Gateway.SharedOptions;

namespace ChaChaFrames.Gateway;

/// <summary>The set and get commands.</summary>
internal static class RequestCommands
{
    private static readonly Argument<string> RegisterName = new("REGISTER") { Description = "Its name or its ID." };
    private static readonly Option<double> Patience =
        InRange("--timeout", "SECONDS", "How long to wait for the reply.", 0.01, 86_400, 10.0);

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
            Message request = value is null
                ? Message.ForRead(register.Id)
                : Message.ForValue(register.Id, ParseValue(register, arguments.GetRequiredValue(value)));

            var timeout = TimeSpan.FromSeconds(arguments.GetValue(Patience));
            var requester = new Requester(broker, arguments.GetState(), device, timeout, Log.StandardError);
            OpenedFrame reply = await requester.RequestAsync(request, cancellation);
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

    private static Register FindRegister(DevicesFile devices, string text) =>
        devices.Registers.Find(text) ?? (byte.TryParse(text, out byte id) ? devices.Registers.Find(id) : null)
        ?? throw new ToolException(
            ExitCode.Usage,
            $"{devices.Path} has no register {text}. It has: "
            + $"{string.Join(", ", devices.Registers.Select(register => register.Name))}.");

    private static RegisterValue ParseValue(Register register, string text) => register.Type switch
    {
        RegisterType.String => RegisterValue.FromString(text),
        RegisterType.Integer => int.TryParse(text, CultureInfo.InvariantCulture, out int integer)
            ? RegisterValue.FromInteger(integer)
            : throw new ToolException(ExitCode.Usage, $"{register.Name} takes a 32-bit whole number, not '{text}'."),

        // Thousands separators are not allowed, so "21,5" is refused instead of being read as 215.
        _ => float.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out float real)
            && float.IsFinite(real)
            ? RegisterValue.FromReal(real)
            : throw new ToolException(ExitCode.Usage, $"{register.Name} takes a number such as 21.5, not '{text}'."),
    };
}
