using System.Globalization;
using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2.Cli.Tests;

/// <summary>The table's shape and arithmetic. No test depends on how fast the machine is.</summary>
public sealed class SpeedTests : IDisposable
{
    private static readonly string[] Algorithms = ["ChaCha20", "ChaCha20-Poly1305", "XChaCha20-BLAKE2b"];

    private readonly Sandbox _box = new();

    public void Dispose() => _box.Dispose();

    [Theory]
    [InlineData("speed", 8, 64, 576, 1536, 4096)]
    [InlineData("speed --size 1000", 1000)]
    [InlineData("--clock-ct 4", 1536)]
    public void PrintsTimesAndCyclesPerByteAndHowItGotTheClockRate(string line, params int[] sizes)
    {
        _box.Environment["LC_ALL"] = "de_DE.UTF-8";

        string text = _box.Run(line.Split(' ')).Succeeded().Text;

        double gigahertz = Number(Regex.Match(text, @"Clock: +([\d.]+) GHz, measured .*by timing").Groups[1]);
        Assert.Matches("Mean ns/B +Median ns/B +Cycles/B", text);
        MatchCollection rows = Regex.Matches(text, @"\n(\S+) +(\d+) +([\d.]+) +([\d.]+) +([\d.]+) +\d+");
        Assert.Equal(
            Algorithms.SelectMany(name => sizes.Select(size => $"{name} {size}")),
            rows.Select(row => $"{row.Groups[1]} {row.Groups[2]}"));
        Assert.All(rows, row =>
        {
            (double mean, double median) = (Number(row.Groups[3]), Number(row.Groups[4]));

            // Half the samples are at least the median. The rest of each margin is for rounding.
            Assert.True(median > 0 && mean >= median / 2, row.Value);
            Assert.Equal(median * gigahertz, Number(row.Groups[5]), tolerance: 0.02 + (0.01 * median));
        });
    }

    [Fact]
    public void AllTestsIsTheSelfTestAndThenTheSpeed() => Assert.Matches(
        @"(?s) passed, 0 failed.*GHz.*XChaCha20-BLAKE2b +4096", _box.Run("--all-tests").Succeeded().Text);

    [Theory]
    [InlineData("speed --size 0", "from 1 to 16777216")]
    [InlineData("speed --size 16777217", "from 1 to 16777216")]
    [InlineData("--clock-ct 64", "from 1 to 5")]
    public void AMistakeIsNamed(string line, string words) => _box.Run(line.Split(' ')).Failed(2, words);

    private static double Number(Group group) => double.Parse(group.Value, CultureInfo.InvariantCulture);
}
