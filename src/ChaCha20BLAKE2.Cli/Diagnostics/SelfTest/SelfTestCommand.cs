using System.CommandLine;
using ChaCha20BLAKE2.Cli.Jobs;
using ManagedChaCha;

namespace ChaCha20BLAKE2.Cli.Diagnostics;

internal static class SelfTestCommand
{
    private const string Description = "Runs known answers for every algorithm on every kernel of this CPU.";

    private const string Examples = """
        chacha20 selftest                                  exits with 1 on a mismatch
        chacha20 selftest --vector 3 --decrypt             shows one test vector of RFC 8439
        chacha20 --enc-tv 3                                short for selftest --vector 3; --dec-tv adds --decrypt
        chacha20 --all-tests                               short for selftest, then speed
        """;

    public static Command Create()
    {
        var vector = new NumberOption("--vector", 1, 5, "Show only vector N, 1 to 5, of RFC 8439 appendix A.1");
        var decrypt = new Option<bool>("--decrypt") { Description = "Decrypt that vector in place of encrypting it" };
        var command = new CommandWithExamples("selftest", Description, Examples) { vector, decrypt };
        command.SetAction(parsed =>
        {
            if (vector.Get(parsed) is { } number)
            {
                Rfc8439Vector.Show((int)number, parsed.GetValue(decrypt));
            }
            else if (parsed.GetValue(decrypt))
            {
                throw new UsageException("--decrypt goes with --vector. The full selftest runs both directions.");
            }
            else
            {
                RunAll();
            }
        });
        return command;
    }

    /// <exception cref="InvalidDataException">A check failed.</exception>
    public static void RunAll()
    {
        Kernel[] kernels = [.. Enum.GetValues<Kernel>().Where(kernel => kernel <= Kernels.Widest)];
        List<bool> results = [];
        Row("Algorithm", "Known answer", kernels.Select(kernel => kernel.ToString()));
        foreach (KnownAnswer answer in KnownAnswers.Managed())
        {
            Report(answer, [.. kernels.Select(kernel => PassesOn(kernel, answer))]);
        }

        Console.WriteLine();
        if (LibsodiumStatus.Problem() is { } problem)
        {
            Console.WriteLine($"Not checked: libsodium. {problem}");
        }
        else
        {
            Row("Algorithm", "Known answer", ["libsodium"]);
            Array.ForEach(KnownAnswers.Libsodium(), answer => Report(answer, [answer.Passes()]));
        }

        int failed = results.Count(passed => !passed);
        Console.WriteLine();
        Console.WriteLine($"{results.Count - failed} passed, {failed} failed");
        if (failed > 0)
        {
            throw new InvalidDataException("The self-test failed. Do not trust this build on this machine.");
        }

        void Report(KnownAnswer answer, bool[] passed)
        {
            results.AddRange(passed);
            Row(answer.Name, answer.Digest, passed.Select(ok => ok ? "ok" : "FAILED"));
        }
    }

    private static bool PassesOn(Kernel kernel, KnownAnswer answer)
    {
        using KernelLimit limit = Kernels.Limit(kernel);
        return answer.Passes();
    }

    private static void Row(string name, string digest, IEnumerable<string> cells) =>
        Console.WriteLine($"{name,-24}{digest,-18}{string.Concat(cells.Select(cell => $"{cell,-9} "))}".TrimEnd());
}
