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

    public static RootCommand Create() => new("Races against our peers. Other arguments go to BenchmarkDotNet.")
    {
        Targets(),
        SweepLengths(),
        OneSuite(),
        Report(),
        Define(new("reads", "Time random 4 KiB reads in a temporary file of 16 MiB, and one of 5 GiB."), _ =>
            Print(RandomReads.Measure(16, 5120))),
        Leaks(),
        Define(new("smoke", "Run everything once, and check agreement and allocation but no time."), _ => Smoke.Run()),
        ForChild<TargetRun>("measure-targets", run => run.MeasureHere()),
        ForChild<Sweep>("measure-sweep", sweep => sweep.MeasureHere()),
        ForChild<string>("measure-suite", name => SuiteRun.MeasureHere(Suite.Named(name))),
    };

    private static Command Targets()
    {
        Argument<int[]> rows = new("rows") { HelpName = "rows", DefaultValueFactory = _ => TargetRun.AllRows };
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
        string[] names = [.. Suite.All.Select(suite => suite.Name)];
        Argument<string> name = new("name") { HelpName = "name", Description = string.Join(", ", names) };
        name.AcceptOnlyFromAmong(names);
        return Define(new("suite", "Run one suite and print its table.") { name }, given =>
        {
            Suite suite = Suite.Named(given.GetRequiredValue(name));
            return Print(SuiteRun.Format(suite, SuiteRun.Measure(suite)));
        });
    }

    private static Command Report()
    {
        Argument<string[]> parts = new("parts")
        {
            HelpName = "parts",
            Description = $"Measure only these, and keep the others: {string.Join(", ", ReportPage.PartNames)}.",
        };
        parts.AcceptOnlyFromAmong(ReportPage.PartNames);
        Command command = new("report", "Measure, and rewrite the figures of docs/benchmarks.md and its plots.")
        {
            parts, s_tool,
        };
        return Define(command, given =>
        {
            string[] names = given.GetValue(parts) is [_, ..] named ? named : ReportPage.PartNames;
            ReportPage.Write(names, given.GetValue(s_tool)?.FullName);
            return 0;
        });
    }

    private static Command Leaks()
    {
        Option<int> samples = Number("--samples", "Timings for each test.", usual: 2_000_000, least: 1000);
        Argument<string[]> names = new("names") { Description = "Run only the tests whose names start so." };
        Command command = new("leaks", "Look for timing leaks. Exit 1 on a leak, or if the control shows none.")
        {
            names, samples,
        };
        return Define(command, given =>
        {
            LeakTest[] all = LeakTest.All();
            string[] starts = given.GetValue(names) is [_, ..] named ? named : [""];
            if (starts.FirstOrDefault(start => !all.Any(test => Matches(test, start))) is { } unknown)
            {
                Console.Error.WriteLine($"No test's name starts with \"{unknown}\".");
                return 1;
            }

            return Welch.RunAll(
                all.Where(test => test.Role == Role.Leak || starts.Any(start => Matches(test, start))),
                given.GetValue(samples));
        });

        static bool Matches(LeakTest test, string start) =>
            test.Name.StartsWith(start, StringComparison.OrdinalIgnoreCase);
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
