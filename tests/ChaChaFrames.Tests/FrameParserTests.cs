using Microsoft.Extensions.Time.Testing;

namespace ChaChaFrames.Tests;

public class FrameParserTests
{
    private static readonly byte[] Small = Reference.Frame(1, 10, 20, 30);
    private static readonly byte[] FalseHeader = [0xA5, 0x5A, 0x00, 0x04];

    private readonly FakeTimeProvider _clock = new();
    private readonly FrameParser _parser;

    public FrameParserTests() => _parser = new FrameParser(timeProvider: _clock);

    [Fact]
    public void ATimeoutFreesTheFramesBehindFalseHeaders()
    {
        Assert.Empty(_parser.Feed([.. FalseHeader, .. Small, .. FalseHeader, .. Small]));
        Pass(499);
        Assert.Empty(_parser.Feed());
        Assert.Equal(TimeSpan.FromMilliseconds(1), _parser.TimeLeft);
        Pass(1);
        Assert.Equal(
            [
                new(ParseStatus.Timeout, FrameCheck.Trailer1, 0), Parsed.Success(4, Small),
                new(ParseStatus.Timeout, FrameCheck.Trailer1, 16), Parsed.Success(20, Small),
            ],
            _parser.Feed());
        Assert.Equal(Timeout.InfiniteTimeSpan, _parser.TimeLeft);
        Assert.Equal(8, _parser.DiscardedBytes);
    }

    [Fact]
    public void TheEndOfInputDoesTheSameAndTheParserCanBeUsedAgain()
    {
        _parser.Feed([.. FalseHeader, .. Small, 0xA5]);
        _parser.EndInput();
        Assert.Equal(
            [
                new(ParseStatus.Truncated, FrameCheck.Trailer1, 0), Parsed.Success(4, Small),
                new(ParseStatus.Truncated, FrameCheck.Header2, 16),
            ],
            _parser.Feed());
        Assert.Empty(_parser.Feed(Small.AsSpan(0, 5)));
        Assert.Equal([Parsed.Success(17, Small)], _parser.Feed(Small.AsSpan(5)));
    }

    [Fact]
    public void BytesAfterASilenceAreNotJoinedToThoseBeforeIt()
    {
        _parser.Feed(Small.AsSpan(0, 6));
        Pass(500);
        Assert.Equal(
            [
                new(ParseStatus.Timeout, FrameCheck.Trailer1, 0), new(ParseStatus.Failure, FrameCheck.Header1, 6),
                Parsed.Success(12, Small),
            ],
            _parser.Feed([.. Small[6..], .. Small]));
    }

    [Fact]
    public void EachByteRestartsTheClock()
    {
        List<Parsed> results = [];
        foreach (byte next in Small)
        {
            Pass(499);
            results.AddRange(_parser.Feed(next));
        }

        Assert.Equal([Parsed.Success(0, Small)], results);
    }

    [Fact]
    public void TimeSpentOnAResultIsNotSilence()
    {
        ReadOnlySpan<byte> input = [.. Small, .. Small[..6]];
        Assert.True(_parser.TryRead(ref input, out _));
        Pass(10_000);
        Assert.Empty(_parser.Feed(input));
        Assert.Equal([Parsed.Success(12, Small)], _parser.Feed(Small.AsSpan(6)));
    }

    [Fact]
    public void AnInfiniteTimeoutNeverFires()
    {
        var parser = new FrameParser(timeout: Timeout.InfiniteTimeSpan, timeProvider: _clock);
        parser.Feed(Small.AsSpan(0, 6));
        Pass(1_000_000);
        Assert.Equal([Parsed.Success(0, Small)], parser.Feed(Small.AsSpan(6)));
    }

    [Fact]
    public void EachCheckIsTracedOnceAsItsBytesArrive()
    {
        List<(int, FrameCheck)> passed = [];
        int fed = 0;
        var parser = new FrameParser(timeProvider: _clock) { CheckPassed = check => passed.Add((fed, check)) };
        while (fed < Small.Length)
        {
            parser.Feed(Small[fed++]);
        }

        Assert.Equal(((int[])[1, 2, 4, 9, 10, 12]).Zip(Enum.GetValues<FrameCheck>()), passed);
    }

    [Theory]
    [InlineData(1024)]
    [InlineData(65_535)]
    public void FindsTheLongestFrameInsideFalseFramesWhoseTrailersMatch(int limit)
    {
        // Each unit is a header, and the trailer of the header that is a whole number of units before it.
        int length = (limit / 7 * 7) - 7;
        byte[] unit = [0xA5, 0x5A, .. Reference.Little((ulong)length, 2), 0, 0xC3, 0x3C];
        byte[] noise = [.. Enumerable.Repeat(unit, 3 * limit / 7).SelectMany(bytes => bytes)];
        byte[] frame = Reference.Frame(9, noise[..limit]);
        var parser = new FrameParser(limit, timeProvider: _clock);

        List<Parsed> results = parser.Feed([.. noise, .. frame]);
        Assert.Equal(Parsed.Success(noise.Length, frame), Assert.Single(results, r => r.Status == ParseStatus.Success));
        Assert.True(results.Count(r => r is { Status: ParseStatus.Failure, Check: FrameCheck.Crc }) > limit / 7);
    }

    private void Pass(int milliseconds) => _clock.Advance(TimeSpan.FromMilliseconds(milliseconds));
}
