using BenchmarkDotNet.Configs;
using BenchmarkDotNet.Jobs;
using BenchmarkDotNet.Running;
using ChaChaFrames.Benchmarks;
using Perfolizer.Horology;

switch (args)
{
    case ["smoke"]:
        return await Smoke.RunAsync() ? 0 : 1;
    case ["load", .. var rest] when rest.Length <= 3 && rest.All(text => int.TryParse(text, out int n) && n > 0):
        int[] numbers = [.. rest.Select(int.Parse)];
        var load = new MonitorLoad(
            devices: 10_000,
            seconds: numbers is [var time, ..] ? time : 30,
            rate: numbers is [_, var rate, ..] ? rate : 5000,
            floodRate: numbers is [_, _, var flood] ? flood : 5000);
        return await load.RunAsync() ? 0 : 1;
    case ["load", ..]:
        Console.Error.WriteLine("Usage: load [SECONDS [FRAMES_A_SECOND [REFUSED_FRAMES_A_SECOND]]]");
        return 2;
    default:
        Job job = Job.Default
            .WithIterationTime(TimeInterval.FromMilliseconds(150)).WithWarmupCount(8).WithIterationCount(10);
        IConfig config = DefaultConfig.Instance.AddJob(job);
        return BenchmarkSwitcher.FromAssembly(typeof(Smoke).Assembly).Run(args is [] ? ["--filter", "*"] : args, config)
            .Any(run => run.HasCriticalValidationErrors || run.Reports.Any(report => !report.Success)) ? 1 : 0;
}
