using System.IO.Pipelines;
using Microsoft.Extensions.Time.Testing;

namespace ChaChaFrames.Tests;

public class FrameReaderTests
{
    private static readonly byte[] Small = Reference.Frame(1, 10, 20, 30);
    private static readonly TimeSpan Patience = TimeSpan.FromSeconds(30);

    private readonly FakeTimeProvider _clock = new();
    private readonly Pipe _pipe = new();

    private static CancellationToken Token => TestContext.Current.CancellationToken;

    [Theory]
    [InlineData(1)]
    [InlineData(1000)]
    [InlineData(int.MaxValue)]
    public async Task ReadsAStreamInAnyPiecesHoweverSlowTheCallerIs(int piece)
    {
        byte[][] frames = [.. Enumerable.Range(0, 150).Select(n => Reference.Frame(1, KnownAnswer.Pattern(n)))];
        using var source = new PiecewiseStream([0xA5, 0x5A, 0, 4, .. frames.SelectMany(frame => frame), 0xA5], piece);
        using var reader = new FrameReader(source, new FrameParser(timeProvider: _clock));
        List<Parsed> results = [];
        while (await reader.ReadAsync(Token) is { } result)
        {
            results.Add(new Parsed(result));
            _clock.Advance(TimeSpan.FromSeconds(1));
        }

        Assert.Equal(ParseStatus.Failure, results[0].Status);
        Assert.Equal(frames.Select(Convert.ToHexString), results[1..^1].Select(result => result.Hex));
        Assert.Equal(ParseStatus.Truncated, results[^1].Status);
        Assert.Null(await reader.ReadAsync(Token));
    }

    [Fact]
    public async Task ASilentPipeTimesOutAndThenCarriesOn()
    {
        using var reader = new FrameReader(_pipe.Reader, new FrameParser(timeProvider: _clock));
        await _pipe.Writer.WriteAsync((byte[])[0xA5, 0x5A, 0, 4, .. Small], Token);
        Task<Parsed> first = NextAsync(reader);
        _clock.Advance(TimeSpan.FromMilliseconds(499));
        Assert.False(first.IsCompleted);
        _clock.Advance(TimeSpan.FromMilliseconds(1));
        Assert.Equal(new Parsed(ParseStatus.Timeout, FrameCheck.Trailer1, 0), await first);
        Assert.Equal(Parsed.Success(4, Small), await NextAsync(reader));

        await _pipe.Writer.WriteAsync(Small, Token);
        await _pipe.Writer.CompleteAsync();
        Assert.Equal(Parsed.Success(16, Small), await NextAsync(reader));
        Assert.Null(await reader.ReadAsync(Token));
    }

    [Fact]
    public async Task CancellingLosesNoByte()
    {
        using var reader = new FrameReader(_pipe.Reader, new FrameParser(timeProvider: _clock));
        await _pipe.Writer.WriteAsync(Small.AsMemory(0, 5), Token);
        await CancelAReadAsync(reader);
        await _pipe.Writer.WriteAsync(Small.AsMemory(5), Token);
        Assert.Equal(Parsed.Success(0, Small), await NextAsync(reader));
    }

    [Fact]
    public async Task AStreamThatIgnoresCancellationDoesNotHoldUpShutdown()
    {
        var reader = new FrameReader(new DeafStream());
        await CancelAReadAsync(reader);
        reader.Dispose();
        await Assert.ThrowsAsync<ObjectDisposedException>(() => NextAsync(reader));
    }

    [Fact]
    public async Task AnErrorOfTheSourceReachesTheCaller()
    {
        using var reader = new FrameReader(_pipe.Reader);
        Task<Parsed> read = NextAsync(reader);
        await _pipe.Writer.CompleteAsync(new IOException("Unplugged."));
        Assert.Equal("Unplugged.", (await Assert.ThrowsAsync<IOException>(() => read)).Message);
    }

    private static async Task<Parsed> NextAsync(FrameReader reader) =>
        new((await reader.ReadAsync(Token).AsTask().WaitAsync(Patience, Token)).Value);

    private static async Task CancelAReadAsync(FrameReader reader)
    {
        using var stop = new CancellationTokenSource();
        Task read = reader.ReadAsync(stop.Token).AsTask();
        await stop.CancelAsync();
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => read.WaitAsync(Patience, Token));
    }

    private sealed class PiecewiseStream(byte[] bytes, int piece) : MemoryStream(bytes)
    {
        public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
            base.ReadAsync(buffer[..Math.Min(piece, buffer.Length)], cancellationToken);
    }

    private sealed class DeafStream : MemoryStream
    {
        public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
            new(new TaskCompletionSource<int>().Task);
    }
}
