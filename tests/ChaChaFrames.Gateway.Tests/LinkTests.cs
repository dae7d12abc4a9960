using System.Collections.Concurrent;
using System.Security.Authentication;

namespace ChaChaFrames.Gateway.Tests;

public class LinkTests
{
    private readonly ConcurrentQueue<string> _log = [];
    private readonly ConcurrentQueue<byte> _attempts = [];

    [Fact]
    public async Task FramesWaitOutAnOutageAndTheOneThatWasCutOffGoesFirst()
    {
        int connections = 0;
        var link = new Link(
            "peer",
            _ => ++connections switch
            {
                1 => throw new IOException("Down."),
                2 => Task.FromResult<IConnection>(new Flaky(_attempts, failsAt: 2)),
                3 => throw new IOException("Refused.", new AuthenticationException()),
                _ => Task.FromResult<IConnection>(new Flaky(_attempts, failsAt: 0)),
            },
            notice => _log.Enqueue(Wording.Of(notice)));

        Task[] sends = [.. Enumerable.Range(1, 3).Select(command => link.SendAsync(Empty((byte)command), Wait.Token))];
        await Jobs.RunTogetherAsync(
            Wait.Token, link.RunAsync, stop => Task.WhenAll(sends).WaitAsync(Wait.Patience, stop));
        Assert.Equal([1, 2, 2, 3], _attempts.ToArray());
        Assert.Equal(2, _log.Count(line => line == "Connected to peer."));
    }

    [Fact]
    public async Task ALoginThatNeverWorkedIsNotTriedAgain()
    {
        var link = new Link(
            "peer", _ => throw new IOException("No.", new AuthenticationException()),
            notice => _log.Enqueue(Wording.Of(notice)));
        await Assert.ThrowsAsync<IOException>(() => link.RunAsync(Wait.Token).WaitAsync(Wait.Patience, Wait.Token));
        Assert.Empty(_log);
    }

    [Fact]
    public void AFileGivenAsAPortIsNamedAsTheCause()
    {
        using var bench = new Workbench();
        SerialLine line = SerialLine.ForPort(bench.PathOf("devices.json"), 9600, raiseDtr: true);
        Assert.Contains("it is not a serial port", Assert.Throws<IOException>(() => line.Open()).Message);
    }

    private static Frame Empty(byte command)
    {
        var bytes = new byte[Frame.Overhead];
        Frame.Write(bytes, command, []);
        return Frame.Parse(bytes).Frame;
    }

    private sealed class Flaky(ConcurrentQueue<byte> attempts, byte failsAt) : IConnection
    {
        public Task ReceiveAsync(CancellationToken cancellation) => Task.Delay(Timeout.Infinite, cancellation);

        public Task SendAsync(Frame frame, CancellationToken cancellation)
        {
            attempts.Enqueue(frame.Command);
            return frame.Command == failsAt ? throw new IOException("Lost.") : Task.CompletedTask;
        }

        public ValueTask DisposeAsync() => ValueTask.CompletedTask;
    }
}
