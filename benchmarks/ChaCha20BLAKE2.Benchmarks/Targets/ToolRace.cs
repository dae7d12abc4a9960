using System.ComponentModel;
using ManagedChaCha;

namespace Benchmarks;

/// <summary>Runs <see cref="ToolTarget"/>s. The tool runs at each level, against the same laps of its peer.</summary>
internal sealed class ToolRace : IDisposable
{
    // In the checkout, since the temporary folder may be in memory.
    private readonly string _folder = Repository.PathTo($"artifacts/benchmarks/{Path.GetRandomFileName()}");
    private readonly string _tool;
    private readonly string _recipient = "";

    private ToolRace(string tool)
    {
        _tool = tool;
        Directory.CreateDirectory(_folder);
        _recipient = Shell("age-keygen -o identity 2>/dev/null; age-keygen -y identity").Trim();
    }

    public static string? AgeVersion
    {
        get
        {
            try
            {
                return Child.Run("age", ["--version"]).Trim();
            }
            catch (Win32Exception)
            {
                return null;
            }
        }
    }

    public static List<TargetResult> Measure(ToolTarget[] targets, TargetRun run)
    {
        Level[] levels = Level.Of(run.Kernel);
        if (run.OtherTool is not null)
        {
            targets = [.. targets.Select(t => t with { Peer = "the other build", WithAvx512 = null, Without = null })];
        }

        if (targets.Length == 0 || AgeVersion is null || OperatingSystem.IsWindows())
        {
            return [.. targets.SelectMany(target => Results(target, levels, (_, _) => null))];
        }

        string tool = run.Tool ?? BuildNativeTool();
        List<TargetResult> results = [];
        foreach (IGrouping<string, ToolTarget> sharing in targets.GroupBy(target => target.Input))
        {
            using ToolRace race = new(tool);
            race.Shell($"\"$tool\" keygen -o key\n{sharing.Key}");
            Array.ForEach(levels, race.CheckKernel);
            results.AddRange(
                sharing.SelectMany(target => race.Run(target, levels, run.Rounds ?? target.Rounds, run.OtherTool)));
        }

        return results;
    }

    public void Dispose() => Directory.Delete(_folder, recursive: true);

    private static string BuildNativeTool()
    {
        Console.Error.WriteLine("Building the native tool");
        Child.Run("dotnet", ["build", Repository.PathTo("nuget/NativeTool"), "--disable-build-servers"]);
        return Repository.PathTo("artifacts/native/tool/chacha20");
    }

    private static IEnumerable<TargetResult> Results(
        ToolTarget target, Level[] levels, Func<Level, Direction, RaceResult?> measured) =>
        from level in levels
        from direction in Enum.GetValues<Direction>()
        select new TargetResult(
            target.Row,
            target.Work,
            target.Peer,
            direction,
            level.Kernel,
            measured(level, direction),
            level.Kernel == Kernel.Vector512 ? target.WithAvx512 : target.Without);

    private void CheckKernel(Level level)
    {
        string info = Shell("\"$tool\" info | grep ChaCha20:", level.Environment);
        if (!info.Contains($"{level.Kernel}", StringComparison.Ordinal))
        {
            throw new InvalidOperationException($"The tool should run {level.Kernel}, and says {info}");
        }
    }

    private IEnumerable<TargetResult> Run(ToolTarget target, Level[] levels, int rounds, string? otherTool)
    {
        Console.Error.WriteLine($"Measuring row {target.Row}");
        Dictionary<(Level, Direction), RaceResult?> results = [];
        foreach (Direction direction in Enum.GetValues<Direction>())
        {
            string script = target.Ours.For(direction);
            Runner peer = RunnerFor(target.Theirs.For(direction), target.Repeats, []);
            Dictionary<Level, Runner[]> pairs = levels.ToDictionary(level => level, level => (Runner[])
            [
                RunnerFor(script, target.Repeats, level.Environment),
                otherTool is null
                    ? peer
                    : RunnerFor(script, target.Repeats, [.. level.Environment, ("tool", otherTool)]),
            ]);
            Race.Run([.. pairs.Values.SelectMany(pair => pair).Distinct()], rounds);
            Array.ForEach(levels, level => results[(level, direction)] = pairs[level][0].Against(pairs[level][1]));
        }

        return Results(target, levels, (level, direction) => results[(level, direction)]);
    }

    private Runner RunnerFor(string script, int repeats, (string, string)[] environment) => new(() =>
    {
        Shell(ToolTarget.DeleteOutput);
        string loop = $"for n in {string.Join(' ', Enumerable.Range(1, repeats))}; do {script}; done";
        return Runner.Time(() => Shell(loop, environment)) / repeats;
    });

    private string Shell(string script, params (string, string)[] environment) => Child.Run(
        "sh",
        ["-ec", $"cd \"$folder\"\n{script}"],
        [("folder", _folder), ("tool", _tool), ("recipient", _recipient), .. environment]);
}
