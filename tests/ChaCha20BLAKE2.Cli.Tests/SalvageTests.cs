using System.Formats.Tar;
using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2.Cli.Tests;

public sealed class SalvageTests : ToolTest
{
    private const int Chunk = 16_384, Sealed = Chunk + 32, Header = 100;

    private static readonly string[] Losses =
    [
        $"Lost: {Chunk} bytes at offset {3 * Chunk}",
        $"Lost: {2 * Chunk} bytes at offset {20 * Chunk}",
        $"Lost: the end, from offset {40 * Chunk} on",
    ];

    [Fact]
    public void AnAddedLineEndCostsNothing()
    {
        Box.Write("longer", [.. Box.Read("stored.cb2"), (byte)'\n']);

        Outcome outcome = Run("salvage longer --key-file key -o -").Succeeded();

        AssertIsData(outcome.Output);
        Assert.Contains("Nothing is lost. The file was added to", outcome.Error);
        Assert.Contains("1 byte", outcome.Error);
    }

    [Theory]
    [InlineData("bad")]
    [InlineData("-")]
    public void EveryAuthenticChunkIsKeptAndEveryLossIsListed(string input)
    {
        byte[] bad = Damage(Box.Read("stored.cb2"), 40, 3, 20, 21);

        Outcome salvaged = Run($"salvage {input} --key-file key -o new", bad);
        Outcome verified = Run($"verify {input} --key-file key", bad);

        Assert.Equal((1, 1), (salvaged.ExitCode, verified.ExitCode));
        Assert.Equal(Losses, Regex.Matches(salvaged.Error, @"Lost[^\r\n]*").Select(match => match.Value));
        Assert.Equal(Losses, verified.Text.TrimEnd().Split(Environment.NewLine));
        Assert.Equal(WithHoles(Data, 40, 3, 20, 21), Box.Read("new"));
        AssertNothingElseChanged("bad", "new");
    }

    [Fact]
    public void TarTakesEveryFileThatTheDamageDidNotTouch()
    {
        Assert.SkipUnless(Box.Shell("tar --version").Text.Contains("GNU"), "This needs GNU tar.");
        const int Entry = 512 + 4096;
        var archive = new MemoryStream();
        using (var tar = new TarWriter(archive, leaveOpen: true))
        {
            for (int i = 0; i < 300; i++)
            {
                tar.WriteEntry(new UstarTarEntry(TarEntryType.RegularFile, $"{i}")
                {
                    DataStream = new MemoryStream(Data, i, 4096),
                });
            }
        }

        Damage(Run("encrypt --key-file key", archive.ToArray()).Succeeded().Output, 80, 10, 50);
        Box.Shell("chacha20 salvage bad --key-file key -o all.tar; mkdir out; tar xf all.tar --ignore-zeros -C out");

        Assert.Equal(WithHoles(archive.ToArray(), 80, 10, 50), Box.Read("all.tar"));
        int[] untouched = [.. Enumerable.Range(0, 300).Where(i => IsKept(i * Entry) && IsKept(((i + 1) * Entry) - 1))];
        Assert.InRange(untouched.Length, 270, 280);
        Assert.All(untouched, i => Assert.Equal(Data[i..(i + 4096)], Box.Read($"out/{i}")));

        static bool IsKept(int offset) => offset / Chunk is not (10 or 50 or >= 80);
    }

    [Fact]
    public void ASoundFileIsSimplyDecrypted()
    {
        Outcome outcome = Run("salvage stored.cb2 --key-file key -o -").Succeeded();

        AssertIsData(outcome.Output);
        Assert.Empty(outcome.Error);
    }

    [Theory]
    [InlineData("salvage stored.cb2 --key-file key", 2, "needs -o")]
    [InlineData("salvage stored.cb2 --key-file key -o data", 2, "--force")]
    [InlineData("salvage stored.cb2 --key-file key -o stored.cb2 --force", 2, "output is the input")]
    [InlineData("salvage stored.cb2 --key-file key -o data --force --context other", 1, "Wrong key")]
    public void WithNothingToSalvageNothingIsWritten(string line, int exitCode, string words)
    {
        Run(line).Failed(exitCode, words);

        AssertNothingElseChanged();
    }

    private static byte[] WithHoles(byte[] plaintext, int chunksKept, params int[] damaged)
    {
        byte[] left = plaintext[..(chunksKept * Chunk)];
        Array.ForEach(damaged, chunk => left.AsSpan(chunk * Chunk, Chunk).Clear());
        return left;
    }

    /// <summary>Makes the file <c>bad</c>, which is cut inside the chunk after those that are kept.</summary>
    private byte[] Damage(byte[] file, int chunksKept, params int[] damaged)
    {
        byte[] bad = file[..(Header + (chunksKept * Sealed) + 1000)];
        Array.ForEach(damaged, chunk => bad[Header + (chunk * Sealed) + 7] ^= 1);
        Box.Write("bad", bad);
        return bad;
    }
}
