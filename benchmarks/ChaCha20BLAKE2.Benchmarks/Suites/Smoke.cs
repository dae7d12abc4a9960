using TestKit;

namespace Benchmarks;

/// <summary>Runs every benchmark once. It checks agreement and allocation, and never a time.</summary>
internal static class Smoke
{
    public static int Run()
    {
        int failures = 0;
        foreach (Suite suite in Suite.All)
        {
            ILookup<bool, Case> present = suite.CheckedCases().ToLookup(c => c.Contender.IsPresent);
            foreach (Case c in present[true].Where(c => !RunsAsPromised(c)))
            {
                Console.WriteLine($"{c} allocates.");
                failures++;
            }

            Console.WriteLine($"{suite.Name}: {present[true].Count()} cases ran, {present[false].Count()} absent");
        }

        Console.WriteLine($"targets: {TargetRun.TryAll().Length} cases ran");
        TargetResult[] swept = new Sweep(From: 1, To: 130, Rounds: 1).Measure(Level.All[^1].Kernel);
        Sweep.Format(swept);
        Console.WriteLine($"sweep: {swept.Length} cases ran");
        WelchResult[] leaks = [.. LeakTest.All().Select(test => Welch.Run(test, samples: 1000))];
        Console.WriteLine($"leaks: {leaks.Length} cases ran");
        RandomReads.Measure(mebibytes: 1);
        Console.WriteLine("reads: ran");
        return failures == 0 ? 0 : 1;
    }

    private static bool RunsAsPromised(Case c)
    {
        Func<byte[]> call = c.Prepare();
        call();
        return !c.Contender.PromisesNoAllocation || Allocation.LeastOf(() => call()) == 0;
    }
}
