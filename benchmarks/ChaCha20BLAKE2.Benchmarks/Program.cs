using System.CommandLine;
using System.Globalization;
using Benchmarks;

CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
RootCommand commands = Commands.Create();
if (args is [var first, ..] && commands.Subcommands.Any(command => command.Name == first))
{
    return commands.Parse(args).Invoke();
}

if (args is ["--help" or "-h"])
{
    commands.Parse(args).Invoke();
    return Switcher.Run(["--help"]);
}

return Switcher.Run(args);
