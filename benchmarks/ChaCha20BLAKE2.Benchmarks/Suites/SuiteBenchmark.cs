using BenchmarkDotNet.Attributes;
using BenchmarkDotNet.Configs;
using BenchmarkDotNet.Jobs;
using BenchmarkDotNet.Loggers;
using BenchmarkDotNet.Reports;
using BenchmarkDotNet.Running;
using BenchmarkDotNet.Toolchains.InProcess.Emit;
using Perfolizer.Horology;

namespace Benchmarks;

/// <summary>The result for one <see cref="Case"/>. The time is null for a peer that is absent.</summary>
internal sealed record Measurement(
    string Algorithm, string Library, Direction Direction, int Size, double? Nanoseconds, long AllocatedBytes);

/// <summary>Runs the cases of a suite on BenchmarkDotNet, in this process.</summary>
[MemoryDiagnoser]
public class SuiteBenchmark
{
    // The whole list is timed several times over, so that a spell of noise cannot cover all of one case's samples.
    private const int Passes = 3;

    private static Case[] s_cases = [];

    private Func<byte[]> _call = () => [];

    public static IEnumerable<int> Indexes => Enumerable.Range(0, s_cases.Length);

    [ParamsSource(nameof(Indexes))]
    public int Index { get; set; }

    [GlobalSetup]
    public void Prepare() => _call = s_cases[Index].Prepare();

    [Benchmark]
    public byte[] Call() => _call();

    internal static Measurement[] Measure(Suite suite)
    {
        Case[] cases = suite.CheckedCases();
        s_cases = [.. cases.Where(c => c.Contender.IsPresent)];
        foreach (Case first in s_cases.DistinctBy(c => (c.Contender.Name, c.Direction)))
        {
            Race.WarmUp(first.Prepare());
        }

        Job job = Job.Default
            .WithToolchain(new InProcessEmitToolchain(logOutput: false))
            .WithIterationTime(TimeInterval.FromMilliseconds(8))
            .WithMinInvokeCount(1).WithUnrollFactor(1).WithEvaluateOverhead(false)
            .WithWarmupCount(1).WithIterationCount(5);
        ManualConfig config = ManualConfig.CreateEmpty()
            .AddJob(job)
            .AddLogger(NullLogger.Instance)
            .WithOptions(ConfigOptions.DisableLogFile)
            .WithArtifactsPath(Repository.PathTo("artifacts/benchmarks"));
        Summary[] passes = [.. Enumerable.Range(0, Passes).Select(_ => BenchmarkRunner.Run<SuiteBenchmark>(config))];
        ILookup<Case, BenchmarkReport> reports = passes.SelectMany(summary => summary.Reports)
            .ToLookup(report => s_cases[(int)report.BenchmarkCase.Parameters[nameof(Index)]]);
        return [.. cases.Select(c => Summarize(c, [.. reports[c]]))];
    }

    private static Measurement Summarize(Case c, BenchmarkReport[] reports)
    {
        if (c.Contender.IsPresent && reports.Count(report => report.Success) != Passes)
        {
            throw new InvalidOperationException($"BenchmarkDotNet could not run {c}.");
        }

        return new(
            c.Contender.Algorithm,
            c.Contender.Library,
            c.Direction,
            c.Size,
            reports.Min(report => report.ResultStatistics?.Median),
            reports.Min(report => report.GcStats.GetBytesAllocatedPerOperation(report.BenchmarkCase)) ?? 0);
    }
}
