using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Intrinsics.X86;
using System.Text;

namespace Benchmarks;

/// <summary>Measures everything, and rewrites the part of docs/benchmarks.md that is below its marker.</summary>
internal static class ReportPage
{
    private const string Marker = "<!-- The report command writes everything below this line. -->\n";

    /// <returns>The path of the page.</returns>
    public static string Write()
    {
        string path = Repository.PathTo("docs/benchmarks.md");
        string prose = File.ReadAllText(path).Split(Marker)[0];
        StringBuilder page = new($"{prose}{Marker}\n## Machine\n\n{Machine()}\n## Targets\n\n");
        page.Append(TargetResult.Format(new TargetRun(TargetRun.AllRows).Measure()));
        foreach (Suite suite in Suite.All)
        {
            Measurement[] results = Measure(suite);
            page.Append("\n## ").Append(suite.Title).Append("\n\n");
            if (suite.Sizes.Length > 1)
            {
                string plot = $"plots/{suite.Name}.svg";
                ThroughputPlot.Save(Repository.PathTo($"docs/{plot}"), suite, results);
                page.Append("![Throughput against size](").Append(plot).Append(")\n\n");
            }

            page.Append(Format(suite, results));
        }

        File.WriteAllText(path, page.ToString());
        return path;
    }

    public static Measurement[] Measure(Suite suite)
    {
        Console.Error.WriteLine($"Measuring {suite.Name}");
        return Child.RunSelf<Measurement[]>("measure-suite", suite.Name, suite.Environment);
    }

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

    private static string Machine() => Markdown.Table(
        ["part", "version"],
        [
            ["CPU", X86Base.IsSupported ? X86Model() : $"{RuntimeInformation.ProcessArchitecture}"],
            ["Cores", $"{Environment.ProcessorCount}"],
            ["System", RuntimeInformation.OSDescription],
            ["Runtime", RuntimeInformation.FrameworkDescription],
            ["libsodium", LibsodiumPeer.Version],
            ["OpenSSL", OpenSslPeer.Version],
            ["NSec", VersionOf<NSec.Cryptography.Key>()],
            ["BouncyCastle", VersionOf<Org.BouncyCastle.Crypto.IDigest>()],
            ["age", ToolRace.AgeVersion ?? "absent"],
        ]);

    /// <summary>A virtual machine often hides the name, and these numbers still tell the generation.</summary>
    private static string X86Model()
    {
        int[] words =
        [
            .. Enumerable.Range(unchecked((int)0x80000002), 3).Select(leaf => X86Base.CpuId(leaf, 0))
                .SelectMany(part => (int[])[part.Eax, part.Ebx, part.Ecx, part.Edx]),
        ];
        string name = Encoding.ASCII.GetString(MemoryMarshal.AsBytes<int>(words)).Trim('\0', ' ');
        int signature = X86Base.CpuId(1, 0).Eax;
        int family = ((signature >> 8) & 0xF) + ((signature >> 20) & 0xFF);
        int model = ((signature >> 4) & 0xF) | ((signature >> 12) & 0xF0);
        return $"{name}, family {family}, model {model}";
    }

    private static string VersionOf<T>() =>
        typeof(T).Assembly.GetCustomAttribute<AssemblyInformationalVersionAttribute>()!
            .InformationalVersion.Split('+')[0];
}
