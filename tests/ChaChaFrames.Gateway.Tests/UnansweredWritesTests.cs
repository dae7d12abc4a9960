namespace ChaChaFrames.Gateway.Tests;

public sealed class UnansweredWritesTests : IDisposable
{
    private static readonly UnansweredWrite Stored =
        new(7, 5, "1", 4711, new DateTimeOffset(2026, 6, 1, 12, 0, 0, 500, TimeSpan.Zero));

    private readonly Workbench _bench = new();

    private string FilePath => _bench.PathOf("unanswered.json");

    public void Dispose() => _bench.Dispose();

    [Fact]
    public void TheFixtureOpensWholeAndOnlyAnAnswerAtOrAfterAWriteEndsIt()
    {
        File.Copy(Workbench.Fixture("unanswered-v1.json"), FilePath);
        var writes = new UnansweredWrites(FilePath);
        writes.Answered(7, 4710);
        writes.Answered(8, 4711);
        Assert.Equal([Stored], new UnansweredWrites(FilePath).Of(7));
        writes.Answered(7, 4711);
        Assert.Empty(new UnansweredWrites(FilePath).Of(7));
    }

    [Fact]
    public void EachRegisterKeepsItsNewest()
    {
        var writes = new UnansweredWrites(FilePath);
        for (ulong counter = 1; counter <= 7; counter++)
        {
            writes.Add(Stored with { Counter = counter, Register = counter == 1 ? (byte)6 : (byte)5 });
        }

        Assert.Equal([1, 4, 5, 6, 7], writes.Of(7).Select(write => (int)write.Counter));
    }

    [Theory]
    [InlineData("")]
    [InlineData("[null]")]
    [InlineData("[{}]")]
    public void ADamagedFileIsRefused(string text)
    {
        File.WriteAllText(FilePath, text);
        Assert.Contains("damaged", Assert.Throws<InvalidDataException>(() => new UnansweredWrites(FilePath)).Message);
    }

    [Fact]
    public async Task AWriteIsRememberedByAMonitorThatWasKilledAsItLeft()
    {
        await _bench.StartBrokerAsync();
        bool left = false;
        await using BrokerConnection node = await _bench.TapAsync(FrameDirection.ToNode, _ => left = true);
        string command = $"monitor --broker {_bench.Url} {Workbench.Files} --web 0 --timeout 600";
        Child first = _bench.Tool(command);
        using PageClient before = await PageClient.OfAsync(first);
        await before.SendAsync("api/devices/7/registers/5", """{"value":"1"}""");
        await Wait.UntilAsync(() => left);
        first.Kill();

        using PageClient after = await PageClient.OfAsync(_bench.Tool(command));
        await after.ShowsAsync("api/devices/7", @"""unanswered"":\[{""register"":5,[^}]*""asked"":""1""");
    }
}
