namespace ChaChaFrames.Gateway.Tests;

public sealed class BacklogTests : IDisposable
{
    private readonly Workbench _bench = new();
    private readonly TestClock _clock = new();

    public void Dispose() => _bench.Dispose();

    [Fact]
    public async Task AfterAStallItSubscribesAgainAndWhatIsPublishedThenIsFresh()
    {
        Child broker = await _bench.StartBrokerAsync("allow_anonymous true\nlog_type all");
        var deliveries = System.Threading.Channels.Channel.CreateUnbounded<Delivery>();
        await using BrokerConnection monitor = await BrokerConnection.OpenAsync(
            _bench.Broker with { Clock = _clock }, Topics.FromAllNodes(Topics.DefaultPrefix),
            deliveries.Writer.WriteAsync, _ => { }, Wait.Token);
        await _bench.PublishAsync(_bench.Readings(1));
        Delivery first = await deliveries.Reader.ReadAsync(Wait.Token);
        _clock.Advance(6);
        await first.Acknowledge();
        await broker.SaysAsync("1 frames/+/up", times: 2);
        await _bench.PublishAsync(_bench.Readings(1));
        Assert.False(first.WasQueued || (await deliveries.Reader.ReadAsync(Wait.Token)).WasQueued);
    }

    [Fact]
    public void WithIdentifiersOnlyTheNewOneEndsTheQueue()
    {
        var backlog = new Backlog(_clock);
        backlog.Connected(hasSession: false, hasIdentifiers: true);
        Assert.False(backlog.Arrived(null));
        long arrival = _clock.GetTimestamp();
        _clock.Advance(6);
        Assert.True(backlog.Acknowledging(arrival));

        _clock.Advance(600);
        Assert.True(backlog.Arrived(null));
        Assert.True(backlog.Arrived([backlog.Identifier + 1]));
        Assert.False(backlog.Arrived([backlog.Identifier]));
    }

    [Fact]
    public void WithoutIdentifiersTrafficThatNeverPausesIsBelievedAfterHalfAMinute()
    {
        var backlog = new Backlog(_clock);
        backlog.Connected(hasSession: true, hasIdentifiers: false);
        int queued = 0;
        for (; backlog.Arrived(null); queued++)
        {
            backlog.Acknowledging(_clock.GetTimestamp());
            _clock.Advance(0.4);
        }

        Assert.InRange(queued, 75, 76);
    }
}
