using CsCheck;

namespace ChaChaFrames.Tests;

public class ParserPropertyTests
{
    // A small limit makes the buffer wrap often, and makes false headers end inside the stream.
    private const int Limit = 40;

    // Mostly bytes that mean something to the parser.
    private static readonly Gen<byte> Tricky = Gen.Frequency(
        (3, Gen.Int[0, 4].Select(i => (byte)"\xA5\x5A\xC3\x3C\0"[i])), (1, Gen.Byte[0, Limit + 2]), (1, Gen.Byte));

    private static readonly Gen<byte[]> Whole =
        Gen.Select(Gen.Byte, Tricky.Array[0, Limit], (command, data) => Reference.Frame(command, data));

    private static readonly Gen<byte[]> Noise = Gen.OneOf(
        Tricky.Array[0, 30],
        Gen.Byte[0, Limit].Select(length => new byte[] { 0xA5, 0x5A, length, 0 }),
        Gen.Select(Whole, Gen.Int[1, 8], (frame, cut) => frame[..^cut].Append((byte)~frame[^cut]).ToArray()));

    // A frame with a wrong CRC around others, so that the ranges of CRCs overlap.
    private static readonly Gen<byte[]> Nested = Gen.Int[0, 3].Select(Tricky.Array[0, 3], (depth, data) =>
        Enumerable.Range(0, depth).Aggregate(
            Reference.Frame(1, data), (inner, _) => [.. Reference.Frame(2, inner)[..^2], 0, 0]));

    private static readonly Gen<byte[]> Stream =
        Gen.OneOf(Whole, Noise, Nested).Array[0, 30].Select(parts => parts.SelectMany(part => part).ToArray());

    private static readonly Gen<int[]> PieceSizes = Gen.OneOf(Gen.Int[1, 3], Gen.Int[1, 200]).Array[1, 8];

    [Fact]
    public void AnySplitGivesTheSameResultsAndTheFramesOfTheReference() => Check(
        Gen.Select(Stream, PieceSizes),
        sample =>
        {
            (byte[] input, int[] sizes) = sample;
            List<Parsed> results = Parse(input, sizes);
            Assert.Equal(Parse(input, [int.MaxValue]), results);
            Assert.Equal(
                Reference.FindFrames(input, Limit),
                results.Where(r => r.Status == ParseStatus.Success).Select(r => (r.Offset, r.Hex)));
        });

    [Fact]
    public void NoiseBetweenFramesLosesNone() => Check(
        Gen.Select(Gen.Select(Noise, Whole).Array[1, 20], PieceSizes),
        sample =>
        {
            ((byte[] Noise, byte[] Frame)[] parts, int[] sizes) = sample;
            List<byte> input = [];
            List<Parsed> expected = [];
            foreach ((byte[] noise, byte[] frame) in parts)
            {
                expected.Add(Parsed.Success(input.Count + noise.Length, frame));
                input.AddRange([.. noise, .. frame]);
            }

            Assert.Equal(expected, Parse([.. input], sizes).Where(r => r.Status == ParseStatus.Success));
        });

    [Fact]
    public void NoInputThrowsOrStallsAtAnyLimit() => Check(
        Gen.Select(Gen.OneOf(Stream, Gen.Byte.Array[0, 3000], Tricky.Array[0, 3000]), PieceSizes, Gen.Int[0, 300]),
        sample =>
        {
            (byte[] input, int[] sizes, int limit) = sample;
            List<Parsed> results = Parse(input, sizes, limit);
            Assert.All(results.Zip(results.Skip(1)), pair => Assert.True(pair.First.Offset < pair.Second.Offset));
        });

    // CsCheck's own seed fixes only the first case; drawing every case from one generator fixes them all.
    private static void Check<T>(Gen<T> generator, Action<T> property)
    {
        var random = new PCG(1, 20_211_207);
        for (int i = 0; i < 1500; i++)
        {
            property(generator.Generate(random, null, out _));
        }
    }

    private static List<Parsed> Parse(byte[] input, int[] sizes, int limit = Limit)
    {
        var parser = new FrameParser(limit, Timeout.InfiniteTimeSpan);
        List<Parsed> results = [];
        for (int at = 0, piece = 0, size; at < input.Length; at += size)
        {
            size = Math.Min(sizes[piece++ % sizes.Length], input.Length - at);
            results.AddRange(parser.Feed(input.AsSpan(at, size)));
        }

        parser.EndInput();
        results.AddRange(parser.Feed());

        // Every byte is accounted for: it is in a frame or it was discarded.
        Assert.Equal(input.Length, parser.DiscardedBytes + results.Sum(result => result.Hex.Length / 2));
        return results;
    }
}
