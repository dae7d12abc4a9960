namespace Benchmarks;

internal static class Markdown
{
    /// <summary>A table whose columns line up in a terminal too.</summary>
    public static string Table(string[] header, IEnumerable<string[]> body)
    {
        string[][] rows = [header, .. body];
        int[] widths = [.. header.Select((_, column) => rows.Max(row => Math.Max(3, row[column].Length)))];
        string[] rule = [.. widths.Select(width => new string('-', width))];
        return string.Concat(rows.Skip(1).Prepend(rule).Prepend(header).Select(
            row => $"| {string.Join(" | ", row.Select((cell, column) => cell.PadRight(widths[column])))} |\n"));
    }

    public static string Time(double? seconds) => seconds switch
    {
        null => "absent",
        < 1e-6 => $"{seconds * 1e9:F0} ns",
        < 1e-3 => $"{seconds * 1e6:G3} µs",
        < 1 => $"{seconds * 1e3:G3} ms",
        _ => $"{seconds:G3} s",
    };
}
