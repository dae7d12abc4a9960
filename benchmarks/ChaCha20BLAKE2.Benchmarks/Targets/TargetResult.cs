using ManagedChaCha;

namespace Benchmarks;

/// <summary>One direction of one line of the targets' table. The result is null if no peer is present.</summary>
internal sealed record TargetResult(
    int Row, string Work, string Peer, Direction Direction, Kernel Kernel, RaceResult? Result, double? Target)
{
    public int Size { get; init; }

    /// <summary>A peer was skipped, which might have been the fastest.</summary>
    public bool LacksPeer { get; init; }

    public bool IsMissed => Result?.Ratio < Target;

    private string Verdict => this switch
    {
        { Result: null } => "peer absent",
        { IsMissed: true } => "MISSED",
        { LacksPeer: true } => "a peer is absent",
        { Target: null } => "reported",
        _ => "met",
    };

    /// <summary>A table for each kernel, with encryption and decryption side by side.</summary>
    public static string Format(IEnumerable<TargetResult> results) => string.Join(
        "\n",
        results.GroupBy(r => r.Kernel).Select(run => $"**{Level.Title(run.Key)}**\n\n" + Markdown.Table(
            ["#", "work", "peer", "our time", "peer's time", "ratio, encrypt", "ratio, decrypt", "target", "verdict"],
            run.OrderBy(r => r.Row).GroupBy(r => (r.Row, r.Work)).Select(pair => Line(pair.First(), pair.Last())))));

    private static string[] Line(TargetResult encrypt, TargetResult decrypt) =>
    [
        $"{encrypt.Row}",
        encrypt.Work,
        Both(encrypt.Peer, decrypt.Peer),
        Markdown.Time(encrypt.Result?.Ours),
        Markdown.Time(encrypt.Result?.Peer),
        $"{encrypt.Result?.Ratio:F2}",
        $"{decrypt.Result?.Ratio:F2}",
        Both($"{encrypt.Target}", $"{decrypt.Target}"),
        decrypt.IsMissed ? decrypt.Verdict : encrypt.Verdict,
    ];

    private static string Both(string encrypt, string decrypt) =>
        encrypt == decrypt ? encrypt : $"{encrypt} / {decrypt}";
}
