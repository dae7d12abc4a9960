using ManagedChaCha;

namespace Benchmarks;

/// <summary>The targets to measure, and how.</summary>
internal sealed record TargetRun(int[] Rows)
{
    private const int DefaultRounds = 101;

    public static int[] AllRows { get; } = [.. Enumerable.Range(1, Target.PacketRow)];

    /// <summary>The only level to run, or null for all.</summary>
    public Kernel? Kernel { get; init; }

    /// <summary>Null for each row's own number.</summary>
    public int? Rounds { get; init; }

    /// <summary>Sizes for the packets' row, in place of its own.</summary>
    public int[] PacketSizes { get; init; } = [];

    /// <summary>The tool to time, or null to build the native one.</summary>
    public string? Tool { get; init; }

    /// <summary>Another build of the tool, which then is the peer of the tool's rows.</summary>
    public string? OtherTool { get; init; }

    /// <summary>One round of every row, on small files and the solution's build of the tool, to see it run.</summary>
    public static TargetResult[] TryAll()
    {
        TargetRun run = new(AllRows)
        {
            Kernel = Level.All[0].Kernel,
            Rounds = 1,
            Tool = Repository.PathTo("src/ChaCha20BLAKE2.Cli/bin/Release/net10.0/ChaCha20BLAKE2.Cli"),
        };
        return [.. run.MeasureInChildren(), .. ToolRace.Measure(ToolTarget.All(quick: true), run)];
    }

    /// <summary>Times targets in one race, so a spell of noise falls on a few rounds of each, not all of one.</summary>
    public static TargetResult[] RaceAll(Target[] targets, int rounds, double sliceSeconds)
    {
        (Target Target, Direction Direction, Func<object>[] Calls)[] races =
        [
            .. from target in targets
               from direction in Enum.GetValues<Direction>()
               select (target, direction, target.Prepare(direction)),
        ];
        Race.WarmUp([.. races.SelectMany(race => race.Calls)]);
        Runner[][] runners =
            [.. races.Select(race => race.Calls.Select(call => Runner.InSlices(call, sliceSeconds)).ToArray())];
        Race.Run([.. runners.SelectMany(group => group)], rounds);
        return [.. races.Zip(runners, (race, group) => race.Target.Describe(race.Direction, group))];
    }

    public TargetResult[] Measure() =>
    [
        .. MeasureInChildren(),
        .. ToolRace.Measure([.. ToolTarget.All(quick: false).Where(target => Rows.Contains(target.Row))], this),
    ];

    /// <summary>Measures at the level that this process was started at.</summary>
    public TargetResult[] MeasureHere()
    {
        Target[] targets = [.. Target.InProcess().Where(target => Rows.Contains(target.Row))];
        if (PacketSizes.Length > 0 && Rows.Contains(Target.PacketRow))
        {
            ILookup<bool, Target> isPacket = targets.ToLookup(target => target.Row == Target.PacketRow);
            targets =
            [
                .. isPacket[false],
                .. PacketSizes.Select(size =>
                    isPacket[true].FirstOrDefault(t => t.Size == size) ?? Target.Packet() with { Size = size }),
            ];
        }

        return RaceAll(targets, Rounds ?? DefaultRounds, Runner.SliceSeconds);
    }

    private IEnumerable<TargetResult> MeasureInChildren() => Level.Of(Kernel).SelectMany(level =>
        Child.RunSelf<TargetResult[]>("measure-targets", this, level.Environment));
}
