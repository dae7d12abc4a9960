using System.CommandLine;
using System.Globalization;

namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>A whole number within limits. As text, it needs no generic code compiled at start-up.</summary>
internal sealed class NumberOption : Option<string>
{
    private readonly (long Min, long Max) _range;

    public NumberOption(string name, long min, long max, string description)
        : base(name)
    {
        _range = (min, max);
        Description = description;
        HelpName = "N";
    }

    public long? Get(ParseResult parsed) => parsed.GetValue(this) is { } text ? Parse(Name, text, _range) : null;

    public static long Parse(string name, string text, (long Min, long Max) range)
    {
        bool isNumber = long.TryParse(text, NumberStyles.Integer, CultureInfo.InvariantCulture, out long number);
        string upTo = range.Max < int.MaxValue ? $"to {range.Max}" : "up";
        UsageException.ThrowIf(
            !isNumber || number < range.Min || number > range.Max,
            $"{name} takes a whole number from {range.Min} {upTo}, not '{text}'.");
        return number;
    }
}
