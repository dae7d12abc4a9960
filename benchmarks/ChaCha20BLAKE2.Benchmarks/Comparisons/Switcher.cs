using BenchmarkDotNet.Configs;
using BenchmarkDotNet.Filters;
using BenchmarkDotNet.Reports;
using BenchmarkDotNet.Running;

namespace Benchmarks;

/// <summary>Hands a command line to BenchmarkDotNet.</summary>
internal static class Switcher
{
    private static readonly string[] s_questions = ["--list", "--info", "--help", "--version"];

    /// <returns>1 if a benchmark failed, or if some were asked for and none ran.</returns>
    public static int Run(string[] args)
    {
        // No job, since one here would override the command line's. A busy machine needs longer than usual to build.
        IConfig config = DefaultConfig.Instance
            .AddFilter(new SimpleFilter(IsPresent))
            .WithBuildTimeout(TimeSpan.FromMinutes(10));
        Summary[] summaries = [.. BenchmarkSwitcher.FromAssembly(typeof(Switcher).Assembly).Run(args, config)];
        if (summaries.Length == 0)
        {
            return args.Any(arg => s_questions.Contains(arg.Split('=')[0])) ? 0 : 1;
        }

        return summaries.All(run => !run.HasCriticalValidationErrors && run.Reports.All(r => r.Success)) ? 0 : 1;
    }

    private static bool IsPresent(BenchmarkCase benchmark) => benchmark.Descriptor.WorkloadMethod.Name switch
    {
        nameof(ChaCha20Poly1305Benchmarks.DotNet) => DotNetPeer.ChaCha20Poly1305.IsPresent,
        nameof(ChaCha20Poly1305Benchmarks.OpenSsl) => OpenSslPeer.IsPresent,
        nameof(ChaCha20Poly1305Benchmarks.BoringSsl) => BoringSslPeer.IsPresent,
        nameof(ChaCha20Poly1305Benchmarks.IpsecMb) => IpsecMbPeer.IsPresent,
        _ => true,
    };
}
