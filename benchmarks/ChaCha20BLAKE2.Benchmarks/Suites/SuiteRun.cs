using TestKit;

namespace Benchmarks;

/// <summary>The result for one <see cref="Case"/>. The time is null for a peer that is absent.</summary>
internal sealed record Measurement(
    string Algorithm, string Library, Direction Direction, int Size, double? Nanoseconds, long AllocatedAtSmallest);

/// <summary>Times every cell of a suite in one race, so that a spell of noise falls on all of them alike.</summary>
internal static class SuiteRun
{
    private const int Rounds = 15;

    // Longer messages run no code of their own, and would leave time for too few calls of the others.
    private const int LongestToWarmUp = 8 * Inputs.MiB;

    /// <summary>Measures in a new process, which has the suite's variables.</summary>
    public static Measurement[] Measure(Suite suite) =>
        Child.RunSelf<Measurement[]>("measure-suite", suite.Name, suite.Environment);

    /// <summary>
    /// The time of a call as encrypt / decrypt, the speed at the fastest size, and the allocation at the smallest.
    /// </summary>
    public static string Format(Suite suite, Measurement[] results) => Markdown.Table(
        ["algorithm", "library", .. suite.Sizes.Select(Inputs.Describe), "best GB/s", "allocated"],
        results.GroupBy(m => (m.Algorithm, m.Library)).Select(line => (string[])
        [
            line.Key.Algorithm,
            line.Key.Library,
            .. line.GroupBy(m => m.Size)
                .Select(cell => string.Join(" / ", cell.Select(m => Markdown.Time(m.Nanoseconds / 1e9)))),
            $"{line.Max(m => m.Size / m.Nanoseconds):F2}",
            $"{line.First().AllocatedAtSmallest:N0} B",
        ]));

    public static Measurement[] MeasureHere(Suite suite)
    {
        Case[] cases = suite.CheckedCases();
        Dictionary<Case, Func<byte[]>> calls = cases.Where(c => c.Contender.IsPresent)
            .OrderBy(c => c.Size).ToDictionary(c => c, c => c.Prepare());
        Race.WarmUp([.. calls.Where(call => call.Key.Size <= LongestToWarmUp).Select(call => call.Value)]);

        Dictionary<Case, Runner> runners = calls.ToDictionary(call => call.Key, call => Runner.InSlices(call.Value));
        Race.Run([.. runners.Values], Rounds);
        return
        [
            .. cases.Select(c => new Measurement(
                c.Contender.Algorithm,
                c.Contender.Library,
                c.Direction,
                c.Size,
                runners.GetValueOrDefault(c)?.MedianSeconds * 1e9,
                calls.GetValueOrDefault(c with { Size = suite.Sizes[0] }) is { } call
                    ? Allocation.LeastOf(() => call())
                    : 0)),
        ];
    }
}
