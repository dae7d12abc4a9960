using ScottPlot;
using ScottPlot.Plottables;
using ScottPlot.TickGenerators;

namespace Benchmarks;

internal static class ThroughputPlot
{
    /// <summary>Draws encryption speed against size as an SVG file. Our lines are the thick ones.</summary>
    public static void Save(string path, Suite suite, Measurement[] results)
    {
        using Plot plot = new();
        bool oneAlgorithm = results.DistinctBy(m => m.Algorithm).Count() == 1;
        foreach (IGrouping<string, Measurement> line in results
            .Where(m => m is { Direction: Direction.Encrypt, Nanoseconds: not null })
            .GroupBy(m => oneAlgorithm ? m.Library : $"{m.Algorithm}, {m.Library}"))
        {
            Scatter scatter = plot.Add.Scatter(
                line.Select(m => new Coordinates(Math.Log2(m.Size), m.Size / m.Nanoseconds!.Value)).ToArray());
            bool ours = line.First().Library.StartsWith(Contender.Ours, StringComparison.Ordinal);
            scatter.LegendText = line.Key;
            scatter.LineWidth = ours ? 3 : 1.5f;
        }

        plot.Axes.Bottom.TickGenerator = new NumericManual(
            [.. suite.Sizes.Select(size => Math.Log2(size))], [.. suite.Sizes.Select(Inputs.Describe)]);
        plot.Axes.Bottom.TickLabelStyle.Rotation = -45;
        plot.Axes.Bottom.TickLabelStyle.Alignment = Alignment.MiddleRight;
        plot.Axes.Bottom.MinimumSize = 60;
        plot.Axes.AutoScale();
        plot.Axes.SetLimitsY(0, plot.Axes.GetLimits().Top);
        plot.Title(suite.Title);
        plot.YLabel("GB/s on one core");
        plot.ShowLegend(Edge.Right);
        plot.SaveSvg(path, 860, 420);
    }
}
