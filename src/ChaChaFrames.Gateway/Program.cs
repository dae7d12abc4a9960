using System.CommandLine;
using System.CommandLine.Help;
using System.CommandLine.Parsing;
using System.Runtime.InteropServices;
using ChaChaFrames.Gateway;

StandardStreams.AttachConsole();
if (!OperatingSystem.IsWindows())
{
    // Ignored, SIGXFSZ becomes a failed write and so exit code 3. The handle keeps that in force to the very end.
    const PosixSignal FileSizeLimitExceeded = (PosixSignal)25;
    GCHandle.Alloc(PosixSignalRegistration.Create(FileSizeLimitExceeded, signal => signal.Cancel = true));
}

var root = new Command("chacha-frames", "Sealed frames between sensor nodes on serial lines and a server, over MQTT.")
{
    new HelpOption(),
    new VersionOption(),
    DemoCommand.Create(),
    AddDeviceCommand.Create(),
    HeaderCommand.Create(),
    NodeCommand.Create(),
    GatewayCommand.Create(),
    MonitorCommand.Create(),
    DecodeCommand.Create(),
    RequestCommands.CreateSet(),
    RequestCommands.CreateGet(),
    AdvanceCommand.Create(),
};

var arguments = Arguments.Parse(root, args is [] ? ["--help"] : args, out string? mistake);
if (mistake is not null)
{
    // Every missing or wrong option at once, so that it takes one more try and not three.
    var others = arguments.Errors.Where(error => error.SymbolResult is OptionResult).Select(error => error.Message);
    foreach (string line in others.Prepend(mistake).Distinct())
    {
        Log.Write(line);
    }

    Log.Write("Add --help to see the commands and their options.");
    return (int)ExitCode.Usage;
}

try
{
    // Help, and the commands that draw no random numbers, work without it.
    Command command = arguments.CommandResult.Command;
    if (arguments.Action == command.Action && command.Name is not ("decode" or "header" or "advance"))
    {
        OpenSsl.Require();
    }

    return await arguments.InvokeAsync(new()
    {
        EnableDefaultExceptionHandler = false,
        ProcessTerminationTimeout = TimeSpan.FromSeconds(5),
    });
}
catch (Exception error) when (ToolException.ExitCodeFor(error) is { } code)
{
    Log.Write(error is OperationCanceledException ? "Interrupted." : error.Message);
    return (int)code;
}
