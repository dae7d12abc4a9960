using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>A shell script for each direction.</summary>
internal sealed record Scripts(string Encrypt, string Decrypt)
{
    public string For(Direction direction) => direction == Direction.Encrypt ? Encrypt : Decrypt;
}

/// <summary>
/// A race of whole processes. The scripts run in a folder that holds <c>key</c> and <c>identity</c>, with
/// <c>$tool</c> and <c>$recipient</c> set. What they write is deleted before each lap.
/// </summary>
/// <param name="Row">Its number in the table.</param>
/// <param name="Work">Its name in the table.</param>
/// <param name="Input">The script that makes the files. Rows with the same one share a folder.</param>
/// <param name="Ours">Our side.</param>
/// <param name="Theirs">The peer's side.</param>
/// <param name="WithAvx512">The ratio to reach.</param>
/// <param name="Without">The same without AVX-512, or null if it is only reported.</param>
internal sealed record ToolTarget(
    int Row, string Work, string Input, Scripts Ours, Scripts Theirs, double? WithAvx512, double? Without)
{
    public const string DeleteOutput = "rm -f out* open/*.cb2 open/*.age sealed/*.txt; sync";

    public string Peer { get; init; } = "age";

    public int Rounds { get; init; } = 5;

    /// <summary>How often a lap runs its script, so that the shell's start does not count beside a short one.</summary>
    public int Repeats { get; init; } = 1;

    /// <param name="quick">Smaller and fewer files, to see that the scripts run.</param>
    public static ToolTarget[] All(bool quick)
    {
        string large = OneFile(quick ? MiB : 1024 * MiB);
        Scripts ageDiscarding = AgeInto("/dev/null");
        return
        [
            new(8, "The tool, `.cb2`, 1 GiB", large, OursInto("/dev/null"), ageDiscarding, 2, 1),
            new(9, "The tool, age format, 1 GiB", large,
                new("\"$tool\" encrypt plain -r $recipient -o /dev/null",
                    "\"$tool\" decrypt plain.age -i identity -o /dev/null"),
                ageDiscarding, 2.5, 1.8),
            new(10, "The tool, 1 GiB from a pipe", large,
                new("cat plain | \"$tool\" encrypt --key-file key -o /dev/null",
                    "cat plain.cb2 | \"$tool\" decrypt --key-file key -o /dev/null"),
                new("cat plain | age -r $recipient -o /dev/null", "cat plain.age | age -d -i identity -o /dev/null"),
                1.1, 1),
            new(11, "The tool, 1 GiB to disk", large, OursInto("out"),
                new(Copy("plain"), Copy("plain.cb2")), 0.85, null)
            {
                Peer = "`dd conv=fsync`",
                Rounds = 3,
            },
            new(12, "The tool, one 1 KiB file", OneFile(KiB), OursInto("out$n"), AgeInto("out$n"), 0.3, 0.3)
            {
                Repeats = quick ? 1 : 20,
            },
            new(13, "The tool, 1,000 files of 1 KiB", ManyFiles(quick ? 3 : 1000),
                new("\"$tool\" encrypt open/*.txt --key-file key", "\"$tool\" decrypt sealed/*.cb2 --key-file key"),
                new("for f in open/*.txt; do age -r $recipient -o $f.age $f; done; sync",
                    "for f in sealed/*.age; do age -d -i identity -o ${f%.age} $f; done; sync"),
                10, 10)
            {
                Peer = "A loop over age, then `sync`",
                Rounds = 3,
            },
        ];
    }

    private static Scripts OursInto(string output) => new(
        $"\"$tool\" encrypt plain --key-file key -o {output}",
        $"\"$tool\" decrypt plain.cb2 --key-file key -o {output}");

    private static Scripts AgeInto(string output) =>
        new($"age -r $recipient -o {output} plain", $"age -d -i identity -o {output} plain.age");

    private static string Copy(string input) => $"dd if={input} of=out bs=1048576 conv=fsync 2>/dev/null";

    private static string OneFile(int size) => $"""
        head -c {size} /dev/urandom >plain
        age -r $recipient -o plain.age plain
        "$tool" encrypt plain --key-file key
        "$tool" decrypt plain.cb2 --key-file key -o - | cmp - plain
        """;

    private static string ManyFiles(int count) => $"""
        mkdir open sealed
        for n in $(seq {count}); do
            head -c {KiB} /dev/urandom >open/$n.txt
            age -r $recipient -o sealed/$n.txt.age open/$n.txt
        done
        "$tool" encrypt open/*.txt --key-file key
        mv open/*.cb2 sealed
        """;
}
