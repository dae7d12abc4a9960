using System.CommandLine;
using System.Text.Json;
using ManagedChaCha;

namespace Benchmarks;

/// <summary>This program's own commands.</summary>
internal static class Commands
{
    private static readonly Option<Kernel?> s_kernel =
        new Option<Kernel?>("--kernel") { Description = "Run only the level with this widest kernel." }
            .AcceptOnlyFromAmong([.. Level.All.Select(level => $"{level.Kernel}")]);

    private static readonly Option<FileInfo> s_tool =
        new Option<FileInfo>("--tool") { Description = "Time this build of the tool, and build none." }
            .AcceptExistingOnly();

    public static RootCommand Create() => new("Measures this project beside its peers.")
    {
        Targets(),
        SweepLengths(),
        OneSuite(),
        Define(new("report", "Run the targets and every suite, and rewrite docs/benchmarks.md and its plots."), _ =>
            Print($"Wrote {ReportPage.Write()}\n")),
        Define(new("reads", "Time random 4 KiB reads in a temporary file of 16 MiB, and one of 5 GiB."), _ =>
            Print(RandomReads.Measure(16, 5120))),
        Leaks(),
        Define(new("smoke", "Run everything once, and check agreement and allocation but no time."), _ => Smoke.Run()),
        ForChild<TargetRun>("measure-targets", run => run.MeasureHere()),
        ForChild<Sweep>("measure-sweep", sweep => sweep.MeasureHere()),
        ForChild<string>("measure-suite", name => SuiteRun.Measure(Suite.Named(name))),
    };

    private static Command Targets()
    {
        Argument<int[]> rows = new("rows") { Description = "Rows.", DefaultValueFactory = _ => TargetRun.AllRows };
        rows.AcceptOnlyFromAmong([.. TargetRun.AllRows.Select(row => $"{row}")]);
        Option<int?> rounds = AtLeast(1, new Option<int?>("--rounds") { Description = "Laps of each contender." });
        Option<int[]> sizes = AtLeast(1, new Option<int[]>("--sizes")
        {
            Description = $"Bytes for row {Target.PacketRow}, the packets.",
            AllowMultipleArgumentsPerToken = true,
        });
        Option<FileInfo> against = new("--against") { Description = "Race the tool against this other build of it." };
        Command command = new("targets", "Measure the speed targets, with AVX-512 and without. Exit 1 on a miss.")
        {
            rows, s_kernel, rounds, sizes, s_tool, against.AcceptExistingOnly(),
        };
        return Define(command, given =>
        {
            TargetResult[] results = new TargetRun(given.GetRequiredValue(rows))
            {
                Kernel = given.GetValue(s_kernel),
                Rounds = given.GetValue(rounds),
                PacketSizes = given.GetValue(sizes) ?? [],
                Tool = given.GetValue(s_tool)?.FullName,
                OtherTool = given.GetValue(against)?.FullName,
            }.Measure();
            Console.Write(TargetResult.Format(results));
            return results.Any(result => result.IsMissed) ? 1 : 0;
        });
    }

    private static Command SweepLengths()
    {
        Option<int> from = Number("--from", "The first length.", usual: 1);
        Option<int> to = Number("--to", "The last length.", usual: 2100);
        Option<int> rounds = Number("--rounds", "Laps of each contender.", usual: 9);
        Option<FileInfo> csv = new("--csv") { Description = "Also write each length's figures to this file." };
        Command command = new("sweep", "Race ChaCha20-Poly1305 against the fastest assembly at every length.")
        {
            from, to, s_kernel, rounds, csv,
        };
        return Define(command, given =>
        {
            Sweep sweep = new(given.GetValue(from), given.GetValue(to), given.GetValue(rounds));
            if (sweep.From > sweep.To)
            {
                Console.Error.WriteLine("--from must not be above --to.");
                return 1;
            }

            TargetResult[] results = sweep.Measure(given.GetValue(s_kernel));
            if (given.GetValue(csv) is { } file)
            {
                File.WriteAllText(file.FullName, Sweep.FormatCsv(results));
            }

            return Print(Sweep.Format(results));
        });
    }

    private static Command OneSuite()
    {
        Argument<string> name = new Argument<string>("name").AcceptOnlyFromAmong([.. Suite.All.Select(s => s.Name)]);
        return Define(new("suite", "Run one suite and print its table.") { name }, given =>
        {
            Suite suite = Suite.Named(given.GetRequiredValue(name));
            return Print(ReportPage.Format(suite, ReportPage.Measure(suite)));
        });
    }

    private static Command Leaks()
    {
        Option<int> samples = Number("--samples", "Timings for each test.", usual: 2_000_000, least: 1000);
        Command command = new("leaks", "Look for timing leaks. Exit 1 on a leak, or if the control shows none.")
        {
            samples,
        };
        return Define(command, given => Welch.RunAll(given.GetValue(samples)));
    }

    /// <summary>A hidden command for <see cref="Child.RunSelf"/>, which takes JSON and prints JSON.</summary>
    private static Command ForChild<T>(string name, Func<T, object> measure)
    {
        Argument<string> json = new("json");
        return Define(new(name) { Hidden = true, Arguments = { json } }, given =>
            Print(JsonSerializer.Serialize(measure(JsonSerializer.Deserialize<T>(given.GetRequiredValue(json))!))));
    }

    private static Option<int> Number(string name, string description, int usual, int least = 1) =>
        AtLeast(least, new Option<int>(name) { Description = description, DefaultValueFactory = _ => usual });

    private static Option<T> AtLeast<T>(int least, Option<T> option)
    {
        option.Validators.Add(result =>
        {
            if (result.Tokens.Any(token => int.TryParse(token.Value, out int number) && number < least))
            {
                result.AddError($"{option.Name} must be at least {least}.");
            }
        });
        return option;
    }

    private static Command Define(Command command, Func<ParseResult, int> action)
    {
        command.SetAction(action);
        return command;
    }

    private static int Print(string text)
    {
        Console.Write(text);
        return 0;
    }
}
