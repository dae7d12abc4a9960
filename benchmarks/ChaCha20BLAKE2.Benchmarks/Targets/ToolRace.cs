using System.ComponentModel;
using System.Security.Cryptography;
using ManagedChaCha;

namespace Benchmarks;

/// <summary>Row 8: the whole chacha20 process against age, from the page cache to a discarded output.</summary>
internal static class ToolRace
{
    private static readonly string s_published = Repository.PathTo("artifacts/benchmarks/tool");

    public static string? AgeVersion
    {
        get
        {
            try
            {
                return Child.Run("age", ["--version"]).Trim();
            }
            catch (Win32Exception)
            {
                return null;
            }
        }
    }

    /// <summary>Compiles the tool ahead of time, as its package does.</summary>
    public static void PublishTool() => Child.Run("dotnet",
    [
        "publish", Repository.PathTo("src/ChaCha20BLAKE2.Cli"), "-c", "Release", "-o", s_published,
        "--use-current-runtime", "-p:PublishReadyToRun=true", "-p:SelfContained=false",
    ]);

    /// <param name="quick">One round on 1 MiB, with the tool as the solution built it.</param>
    public static TargetResult[] Measure(bool quick)
    {
        int mebibytes = quick ? 1 : 1024;
        string folder = quick ? Repository.PathTo("src/ChaCha20BLAKE2.Cli/bin/Release/net10.0") : s_published;
        RaceResult[]? results = AgeVersion is null || OperatingSystem.IsWindows()
            ? null
            : Run(Path.Combine(folder, "ChaCha20BLAKE2.Cli"), mebibytes, rounds: quick ? 1 : 11);
        return
        [
            .. Enum.GetValues<Direction>().Select(direction => new TargetResult(
                Row: 8,
                $"`chacha20`, {mebibytes:N0} MiB",
                "age",
                direction,
                Kernels.Widest,
                results?[(int)direction],
                TargetRun.Choose(withAvx512: 2, without: 1))),
        ];
    }

    private static RaceResult[] Run(string tool, int mebibytes, int rounds)
    {
        DirectoryInfo folder = Directory.CreateTempSubdirectory("chacha20-race-");
        try
        {
            string plain = In("plain"), ours = In("plain.cb2"), theirs = In("plain.age");
            string key = In("key"), identity = In("identity");
            WriteRandomFile(plain, mebibytes);
            Child.Run(tool, ["keygen", "-o", key]);
            File.WriteAllText(identity, Child.Run("age-keygen", []));
            Child.Run(tool, ["encrypt", plain, "--key-file", key, "-o", ours]);
            Child.Run("age", ["--encrypt", "-i", identity, "-o", theirs, plain]);
            Flush(theirs);

            Race[] races =
            [
                new(() => Child.Run(tool, ["encrypt", plain, "--key-file", key, "-o", "/dev/null"]),
                    () => Child.Run("age", ["--encrypt", "-i", identity, "-o", "/dev/null", plain])),
                new(() => Child.Run(tool, ["decrypt", ours, "--key-file", key, "-o", "/dev/null"]),
                    () => Child.Run("age", ["--decrypt", "-i", identity, "-o", "/dev/null", theirs])),
            ];
            for (int round = 0; round < rounds; round++)
            {
                Array.ForEach(races, race => race.RunRound());
            }

            return [.. races.Select(race => race.Result)];
        }
        finally
        {
            folder.Delete(recursive: true);
        }

        string In(string name) => Path.Combine(folder.FullName, name);
    }

    private static void WriteRandomFile(string path, int mebibytes)
    {
        using FileStream file = File.Create(path);
        for (int i = 0; i < mebibytes; i++)
        {
            file.Write(RandomNumberGenerator.GetBytes(Inputs.MiB));
        }

        file.Flush(flushToDisk: true);
    }

    /// <summary>So that the system does not write the file back during the race.</summary>
    private static void Flush(string path)
    {
        using FileStream file = File.OpenWrite(path);
        file.Flush(flushToDisk: true);
    }
}
