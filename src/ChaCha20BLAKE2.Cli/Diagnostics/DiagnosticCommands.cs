using System.CommandLine;
using ChaCha20BLAKE2.Cli.Jobs;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

/// <summary>The commands that look at the library itself, and their short forms.</summary>
internal static class DiagnosticCommands
{
    public static void AddTo(Command root, string firstWord)
    {
        root.Add(InfoCommand.Create());
        root.Add(SelfTestCommand.Create());
        root.Add(SpeedCommand.Create());
        root.Add(RawCommand.Create());

        // The short forms look like options, but each stands alone and has its own arguments, so they are commands.
        var allTests = new Command("--all-tests", "Short for selftest, then speed.");
        allTests.SetAction(_ =>
        {
            SelfTestCommand.RunAll();
            Console.WriteLine();
            SpeedCommand.Run(SpeedCommand.Sizes);
        });
        root.Add(allTests);
        root.Add(Numbered("--enc-tv", "selftest --vector N", n => Rfc8439Vector.Show(n, decrypt: false)));
        root.Add(Numbered("--dec-tv", "selftest --vector N --decrypt", n => Rfc8439Vector.Show(n, decrypt: true)));
        root.Add(Numbered("--clock-ct", "speed at its Nth size", n => SpeedCommand.Run([SpeedCommand.Sizes[n - 1]])));
        root.Add(RawCommand.CreatePrompting("--enc-ci", decrypt: false));
        root.Add(RawCommand.CreatePrompting("--dec-ci", decrypt: true));

        // The help of each diagnostic lists its short forms. A hidden command would have no help of its own.
        foreach (Command command in root.Subcommands)
        {
            command.Hidden = command.Name[0] == '-' && command.Name != firstWord;
        }
    }

    private static Command Numbered(string name, string longForm, Action<int> run)
    {
        var number = new Argument<string>("N") { Description = "1 to 5" };
        var command = new Command(name, $"Short for {longForm}.") { number };
        command.SetAction(parsed => run((int)NumberOption.Parse(name, parsed.GetRequiredValue(number), (1, 5))));
        return command;
    }
}
