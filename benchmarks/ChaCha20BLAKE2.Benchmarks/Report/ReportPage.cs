namespace Benchmarks;

/// <summary>Measures parts of docs/benchmarks.md, and rewrites their sections, which are below its marker.</summary>
internal static class ReportPage
{
    private const string Marker = "<!-- The report command writes everything below this line. -->\n";
    private const string Heading = "\n## ", MachineTitle = "Machine";

    private static readonly Part[] s_parts =
    [
        Targets("packets", "Packets", [Target.PacketRow]),
        new("benchmarkdotnet", "A BenchmarkDotNet report", _ => BenchmarkDotNetReport()),
        Targets("targets", "Targets", [1, 2, 3, 4, 5, 6, 7]),
        Targets("tool", "The tool, to a discarded output", [8, 9, 10]),
        Targets("disk", "The tool, to a disk", [11, 12, 13]),
        .. Suite.All.Select(suite => new Part(suite.Name, suite.Title, _ => TableAndPlot(suite))),
    ];

    public static string[] PartNames => [.. s_parts.Select(part => part.Name)];

    /// <summary>Saves the page after each part. Sections from another machine go, since the page names one.</summary>
    /// <param name="names">The parts to measure.</param>
    /// <param name="tool">The tool to time, or null to build the native one.</param>
    public static void Write(string[] names, string? tool)
    {
        string path = Repository.PathTo("docs/benchmarks.md");
        string[] halves = File.ReadAllText(path).ReplaceLineEndings("\n").Split(Marker);
        Dictionary<string, string> sections = halves[1].Split(Heading).Skip(1)
            .Select(section => section.Split("\n\n", 2))
            .ToDictionary(section => section[0], section => section[1]);
        string machine = Machine.Describe();
        if (sections.GetValueOrDefault(MachineTitle) != machine)
        {
            Console.Error.WriteLine("The page's figures are from another machine or other versions, so they go.");
            sections = new() { [MachineTitle] = machine };
        }

        foreach (Part part in s_parts.Where(part => names.Contains(part.Name)))
        {
            Console.Error.WriteLine($"Measuring {part.Name}");
            sections[part.Title] = part.Measure(tool);
            IEnumerable<string> titles = s_parts.Select(p => p.Title).Prepend(MachineTitle).Where(sections.ContainsKey);
            File.WriteAllText(
                path, halves[0] + Marker + string.Concat(titles.Select(t => $"{Heading}{t}\n\n{sections[t]}")));
        }
    }

    private static Part Targets(string name, string title, int[] rows) =>
        new(name, title, tool => TargetResult.Format(new TargetRun(rows) { Tool = tool }.Measure()));

    private static string TableAndPlot(Suite suite)
    {
        Measurement[] results = SuiteRun.Measure(suite);
        string table = SuiteRun.Format(suite, results);
        if (suite.Sizes.Length == 1)
        {
            return table;
        }

        string plot = $"plots/{suite.Name}.svg";
        ThroughputPlot.Save(Repository.PathTo($"docs/{plot}"), suite, results);
        return $"![Throughput against size]({plot})\n\n{table}";
    }

    private static string BenchmarkDotNetReport()
    {
        string folder = Repository.PathTo("artifacts/benchmarkdotnet");
        string[] arguments =
        [
            "--filter", $"*.{nameof(ChaCha20Poly1305Benchmarks)}.*Encrypt*",
            "--iterationTime", "50", "--warmupCount", "8", "--iterationCount", "8",
        ];
        Child.Run("dotnet", [typeof(ReportPage).Assembly.Location, .. arguments, "--artifacts", folder]);
        string report = File.ReadAllText($"{folder}/results/{typeof(ChaCha20Poly1305Benchmarks)}-report-github.md");
        string command = string.Join(' ', arguments.Select(word => word.Contains('*') ? $"'{word}'" : word));
        return $"From `{command}`:\n\n{report.ReplaceLineEndings("\n").Trim()}\n";
    }

    /// <summary>A section of the page. Its function takes the path of the tool, and returns the text.</summary>
    private sealed record Part(string Name, string Title, Func<string?, string> Measure);
}
