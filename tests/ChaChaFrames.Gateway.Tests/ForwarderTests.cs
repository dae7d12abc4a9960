using System.Collections.Concurrent;
using System.IO.Pipelines;
using System.Text.RegularExpressions;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>The gateway in this process, on lines that misbehave.</summary>
public sealed class ForwarderTests : IDisposable
{
    private readonly Workbench _bench = new();
    private readonly ConcurrentQueue<string> _log = [];
    private readonly ConcurrentQueue<int> _published = [];
    private readonly Pipe _up = new(new PipeOptions(pauseWriterThreshold: 0));

    public void Dispose() => _bench.Dispose();

    [Fact]
    public void TheRingKeepsTheNewestWholeFramesThatFit()
    {
        const int Capacity = 1500;
        var ring = new FrameRing(Capacity);
        var model = new Queue<Frame>();
        var random = new Random(1);
        int dropped = 0;
        for (int step = 0; step < 5000; step++)
        {
            if (random.Next(3) > 0)
            {
                model.Enqueue(Numbered(step, random.Next(4, random.Next(2) == 0 ? 40 : 1025)));
                ring.Add(model.Last());
                for (; model.Sum(frame => frame.Bytes.Length) > Capacity; dropped++)
                {
                    model.Dequeue();
                }
            }
            else
            {
                Assert.Equal(model.TryDequeue(out Frame expected), ring.TryTake(out Frame actual, out _));
                Assert.Equal(expected.Bytes.ToArray(), actual.Bytes.ToArray());
            }
        }

        Assert.Equal(dropped, ring.Dropped);
    }

    [Fact]
    public async Task AStalledLineDoesNotStarveTheOtherDirectionAndOnlyCheckedFramesPass()
    {
        await _bench.StartBrokerAsync();
        await using BrokerConnection server = await _bench.TapAsync(FrameDirection.FromNode, Record);
        using var stuck = new StuckStream();
        await RunAsync(_up.Reader.AsStream(), stuck, async gateway =>
        {
            await gateway.FirstConnected;
            for (int i = 0; i < 30; i++)
            {
                await server.SendAsync(Numbered(i), Wait.Token);
                byte[] damaged = Numbered(-1).Bytes.ToArray();
                damaged[20] ^= 1;
                await _up.Writer.WriteAsync((byte[])[.. damaged, .. Numbered(i).Bytes.Span], Wait.Token);
                await Wait.UntilAsync(() => _published.Count > i);
            }
        });

        Assert.Equal(Enumerable.Range(0, 30), _published);
        Assert.Contains("30 failed a check, 3000 bytes of noise. Down: 0 forwarded", _log.Last());
    }

    [Fact]
    public async Task WithoutABrokerItKeepsTheNewestFramesAndCountsTheRest()
    {
        Child broker = await _bench.StartBrokerAsync();
        await RunAsync(_up.Reader.AsStream(), Stream.Null, async gateway =>
        {
            await gateway.FirstConnected;
            broker.Kill();
            await LogsAsync("Trying again");
            await _up.Writer.WriteAsync(
                Enumerable.Range(0, 50).SelectMany(i => Numbered(i).Bytes.ToArray()).ToArray(), Wait.Token);
            await LogsAsync("about 0.8 s");

            // Eleven fit in the ring. One more is in hand, unless the ring was still full when its turn came.
            await LogsAsync("^Up: 0 forwarded, (12 not yet sent, 38|11 not yet sent, 39) dropped");
        });
    }

    [Fact]
    public async Task FramesHeldDuringAnOutageArriveInOrder()
    {
        // The broker saves the listener's session, so it does not matter who is back first.
        const string Settings = "allow_anonymous true\npersistence true";
        Child broker = await _bench.StartBrokerAsync(Settings);
        Link listener = (_bench.Broker with { ClientId = "listener" }).CreateLink(
            7, FrameDirection.FromNode,
            (result, _) =>
            {
                Record(result.Frame);
                return ValueTask.CompletedTask;
            },
            _ => { });
        await RunAsync(_up.Reader.AsStream(), Stream.Null, gateway => Jobs.RunTogetherAsync(
            Wait.Token, listener.RunAsync, async stop =>
            {
                await Task.WhenAll(gateway.FirstConnected, listener.FirstConnected);
                await broker.TerminateAsync();
                await LogsAsync("Trying again");
                await WriteAsync(Enumerable.Range(0, 40), stop);
                await _bench.StartBrokerAsync(Settings);
                await WriteAsync(Enumerable.Range(40, 40), stop);
                await Wait.UntilAsync(() => _published.Contains(79));
            }));

        Assert.Equal(Enumerable.Range(0, 80), _published);

        async Task WriteAsync(IEnumerable<int> numbers, CancellationToken stop) =>
            await _up.Writer.WriteAsync(numbers.SelectMany(i => Numbered(i, 4).Bytes.ToArray()).ToArray(), stop);
    }

    [Fact]
    public async Task ABrokerThatRefusesReadingsDoesNotStopCommands()
    {
        File.WriteAllText(_bench.PathOf("acl"), "topic read frames/7/up\ntopic readwrite frames/7/down\n");
        await _bench.StartBrokerAsync("allow_anonymous true\nacl_file acl");
        await using BrokerConnection server = await _bench.TapAsync(FrameDirection.FromNode, Record);
        var down = new Pipe();
        await RunAsync(_up.Reader.AsStream(), down.Writer.AsStream(), async gateway =>
        {
            await gateway.FirstConnected;
            await _up.Writer.WriteAsync(Numbered(1).Bytes, Wait.Token);
            await LogsAsync("refused a frame.*about 0.4 s");
            await server.SendAsync(Numbered(2), Wait.Token);

            using var line = new FrameReader(down.Reader);
            Assert.Equal(Numbered(2).Bytes.ToArray(), (await line.ReadAsync(Wait.Token))?.Frame.Bytes.ToArray());
        });

        Assert.Single(_log, entry => entry.StartsWith("Connected to mqtt", StringComparison.Ordinal));
    }

    [Fact]
    public async Task ALineThatIgnoresCancellationAndHangsOnCloseDoesNotHoldUpShutdown()
    {
        using var stuck = new StuckStream();
        await RunAsync(stuck.WithHangingClose(), stuck, _ => Wait.UntilAsync(() => stuck.WasRead));
        Assert.StartsWith("Up: 0 forwarded", _log.Last());
        stuck.Release();
    }

    private static Frame Numbered(int number, int dataLength = 91)
    {
        byte[] data = new byte[dataLength], bytes = new byte[dataLength + Frame.Overhead];
        BitConverter.TryWriteBytes(data, number);
        Frame.Write(bytes, 0x80, data);
        return Frame.Parse(bytes).Frame;
    }

    private void Record(Frame frame) => _published.Enqueue(frame.Data.IsEmpty ? -1 : BitConverter.ToInt32(frame.Data));

    private Task LogsAsync(string pattern) => Wait.UntilAsync(
        () => _log.Any(line => Regex.IsMatch(line, pattern)), () => $"{pattern} in:\n{string.Join('\n', _log)}");

    private Task RunAsync(Stream input, Stream output, Func<Forwarder, Task> test)
    {
        var line = new SerialLine("line", () => (input, output));
        var gateway = new Forwarder(line, _bench.Broker, 7, 1100, false, notice => _log.Enqueue(Wording.Of(notice)));
        return Jobs.RunTogetherAsync(Wait.Token, gateway.RunAsync, _ => test(gateway))
            .WaitAsync(Wait.Patience, Wait.Token);
    }

    private sealed class StuckStream : MemoryStream
    {
        private readonly TaskCompletionSource<int> _never = new();
        private bool _closeHangs;

        public bool WasRead { get; private set; }

        public StuckStream WithHangingClose()
        {
            _closeHangs = true;
            return this;
        }

        public void Release() => _never.SetResult(0);

        public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default)
        {
            WasRead = true;
            return new(_never.Task);
        }

        public override ValueTask WriteAsync(
            ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
            new(_never.Task);

        public override void Close()
        {
            if (_closeHangs)
            {
                _never.Task.Wait(2 * Wait.Patience);
            }
        }
    }
}
