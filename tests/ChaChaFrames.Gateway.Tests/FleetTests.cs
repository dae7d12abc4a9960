using Microsoft.Extensions.Time.Testing;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>The snapshots behind the page.</summary>
public sealed class FleetTests
{
    private readonly FakeTimeProvider _clock = new();
    private readonly Device[] _devices;
    private readonly Hearing _hearing;
    private readonly Fleet _fleet;

    public FleetTests()
    {
        RegisterMap registers = [.. BaseStation.CreateRegisters()];
        _devices = [.. Enumerable.Range(0, 10_000).Reverse()
            .Select(n => new Device((uint)n, $"Site-{n + 20_000}", new byte[Device.KeySize], registers))];
        _hearing = new Hearing(_clock);
        _hearing.Record(new Notice.Connected("broker"));
        _fleet = new Fleet(_devices, TimeSpan.FromSeconds(60), _hearing);
    }

    [Theory]
    [InlineData("", 0, 10_000, 0, 50)]
    [InlineData("", 3, 10_000, 150, 50)]
    [InlineData("", -5, 10_000, 0, 50)]
    [InlineData("", int.MaxValue, 10_000, 9950, 50)]
    [InlineData("site-2999", 0, 10, 9990, 10)]
    [InlineData("0000042", 0, 1, 42, 1)]
    public void SearchFindsByIdOrNumberAndPagesInOrder(string text, int page, int matches, int first, int count)
    {
        FleetPage found = _fleet.Search(text, null, page, 50);
        Assert.Equal(matches, found.Matches);
        Assert.Equal(Enumerable.Range(first, count), found.Devices.Select(snapshot => (int)snapshot.Device.Number));
    }

    [Fact]
    public void ADeviceIsSilentAfterTheLimitAndKeepsItsLastValues()
    {
        Hear(1, 1);
        Hear(1, 2);
        Hear(2, 1);
        _clock.Advance(TimeSpan.FromSeconds(59));
        Assert.Equal(Presence.Live, _fleet.Find(1).Presence);

        _fleet.Hear(2, Moment.Now(_clock), wasQueued: false, reading: null);
        _clock.Advance(TimeSpan.FromSeconds(2));
        FleetPage silent = _fleet.Search("", Presence.Silent, 0, 50);
        Assert.Equal([1, 1, 9998, 0], silent.Counts);
        Assert.Equal(2, Assert.Single(Assert.Single(silent.Devices).Latest).Reading.Value.AsInteger());
    }

    [Fact]
    public void SilenceAddsUpOverALinkThatKeepsBreaking()
    {
        Hear(1, 1);
        List<Presence> seen = [];
        for (int i = 0; i < 3; i++)
        {
            _clock.Advance(TimeSpan.FromSeconds(25));
            _hearing.Record(new Notice.Disconnected(new IOException(), default));
            _clock.Advance(TimeSpan.FromSeconds(20));
            _hearing.Record(new Notice.Connected("broker"));
            seen.Add(_fleet.Find(1).Presence);
        }

        Assert.Equal([Presence.Live, Presence.Unknown, Presence.Silent], seen);
    }

    [Fact]
    public void StoredValuesThatTheDevicesFileNoLongerDescribesAreNotShown()
    {
        _fleet.Restore(new(10_000, 5, RegisterValue.FromInteger(1), _clock.GetUtcNow()));
        _fleet.Restore(new(1, 5, RegisterValue.FromString("on"), _clock.GetUtcNow()));
        _fleet.Restore(new(1, 99, RegisterValue.FromInteger(1), _clock.GetUtcNow()));
        Assert.Empty(_fleet.Find(1).Latest);
        Assert.Null(_fleet.Find(10_000));
    }

    [Fact]
    public void MadeUpSendersAreCountedButPushNoListedDeviceOut()
    {
        var refusals = new Refusals(number => number == 7, _clock);
        for (uint number = 7; number < 1007; number++)
        {
            refusals.Record(new Refusal(RefusalCause.Empty, number));
        }

        Assert.Equal(1000, refusals.Total);
        Assert.Equal(
            [.. Enumerable.Range(957, Refusals.MostStrangers).Reverse(), 7],
            refusals.Latest(null).Select(group => (int)group.Latest.Sender));
    }

    [Fact]
    public async Task PendingRequestsAreOneForARegisterAndLimitedInAll()
    {
        var broker = new TaskCompletionSource<RequestOutcome>();
        var none = new UnansweredWrites(Workbench.Fixture("none.json"));
        await using var board = new RequestBoard((_, _, _, stop) => broker.Task.WaitAsync(stop), none, _clock);
        Assert.True(board.TryStart(_devices[0], Message.ForRead(5)));
        Assert.False(board.TryStart(_devices[0], Message.ForRead(5)));
        Assert.Equal(31, _devices[1..100].Count(device => board.TryStart(device, Message.ForRead(5))));

        broker.SetException(new IOException("Down."));
        await Wait.UntilAsync(() => board.Find(_devices[0].Number).Latest[0].State == RequestState.NotSent);
        Assert.True(board.TryStart(_devices[0], Message.ForRead(5)));
    }

    private void Hear(uint number, int value) => _fleet.Hear(
        number, Moment.Now(_clock), false, new(number, 5, RegisterValue.FromInteger(value), _clock.GetUtcNow()));
}
