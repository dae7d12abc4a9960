using ManagedChaCha;

namespace Benchmarks;

/// <summary>The packets' race at every length of a range, to show the lengths that are slow.</summary>
internal sealed record Sweep(int From, int To, int Rounds)
{
    private const int BandSize = 64;
    private const double SliceSeconds = 15e-6;

    /// <summary>A length is on a cliff if it takes this many times as long as some longer message.</summary>
    private const double Cliff = 1.1;

    /// <summary>Each length's figures, for a spreadsheet or a plot.</summary>
    public static string FormatCsv(TargetResult[] results) =>
        "kernel,direction,bytes,our best ns,our ns,peer ns,ratio,peer\n" + string.Concat(results.Select(r =>
            $"{r.Kernel},{r.Direction},{r.Size},{r.Result?.OurBest * 1e9:F1},{r.Result?.Ours * 1e9:F1}," +
            $"{r.Result?.Peer * 1e9:F1},{r.Result?.Ratio:F3},{r.Peer}\n"));

    /// <summary>A table for each level and direction, with a line for each ChaCha20 block.</summary>
    public static string Format(TargetResult[] results)
    {
        if (results.Any(r => r.Result is null))
        {
            return "The sweep needs OpenSSL, BoringSSL or ipsec-mb.\n";
        }

        return string.Join("\n", results.GroupBy(r => (r.Kernel, r.Direction)).Select(run =>
            $"**{Level.Title(run.Key.Kernel)}, {run.Key.Direction}**\n\n" + Markdown.Table(
                ["bytes", "our best ns", "median ratio", "lowest ratio", "its peer", "cliffs"],
                run.GroupBy(r => (r.Size - 1) / BandSize).Select(band => Line([.. band], [.. run])))));
    }

    public TargetResult[] Measure(Kernel? kernel) =>
    [
        .. Level.Of(kernel).SelectMany(level =>
            Child.RunSelf<TargetResult[]>("measure-sweep", this, level.Environment)),
    ];

    /// <summary>Measures at the level that this process was started at.</summary>
    public TargetResult[] MeasureHere()
    {
        Target packet = Target.Packet();
        return TargetRun.RaceAll(
            [.. Enumerable.Range(From, To - From + 1).Select(size => packet with { Size = size })],
            Rounds,
            SliceSeconds);
    }

    private static string[] Line(TargetResult[] band, TargetResult[] run)
    {
        TargetResult[] byRatio = [.. band.OrderBy(r => r.Result!.Value.Ratio)];
        TargetResult[] cliffs = [.. band.Where(r => Excess(r) >= Cliff).OrderByDescending(Excess)];
        return
        [
            $"{band[0].Size} to {band[^1].Size}",
            $"{band.Min(Nanoseconds):F0} to {band.Max(Nanoseconds):F0}",
            $"{byRatio[band.Length / 2].Result?.Ratio:F2}",
            $"{byRatio[0].Result?.Ratio:F2} at {byRatio[0].Size}",
            byRatio[0].Peer,
            cliffs is [var worst, ..] ? $"{cliffs.Length}, up to {Excess(worst) - 1:P0} at {worst.Size}" : "",
        ];

        double Excess(TargetResult result) =>
            Nanoseconds(result) / run.Where(other => other.Size >= result.Size).Min(Nanoseconds);
    }

    /// <summary>Lengths do not share their noise as contenders do, so they are compared by their best laps.</summary>
    private static double Nanoseconds(TargetResult result) => result.Result!.Value.OurBest * 1e9;
}
