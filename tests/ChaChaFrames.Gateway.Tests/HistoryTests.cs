using Microsoft.Data.Sqlite;
using Microsoft.Extensions.Time.Testing;

namespace ChaChaFrames.Gateway.Tests;

public sealed class HistoryTests : IDisposable
{
    // On the hour, and the moment at which the fixture ends.
    private static readonly DateTimeOffset Noon = new(2026, 6, 1, 12, 0, 0, TimeSpan.Zero);

    private readonly Workbench _bench = new();
    private readonly FakeTimeProvider _clock = new(Noon);
    private readonly List<Notice> _notices = [];

    private string FilePath => _bench.PathOf("history.sqlite");

    public void Dispose() => _bench.Dispose();

    [Fact]
    public void TheFixtureOpensWhole()
    {
        File.Copy(Workbench.Fixture("history-v1.sqlite"), FilePath);
        using var database = new HistoryDatabase(FilePath);
        List<Reading> latest = [];
        database.ReadLatest(latest.Add);
        Assert.Equal(
            [
                new(uint.MaxValue, 5, RegisterValue.FromInteger(int.MinValue), Noon.AddDays(-3)),
                new(7, 255, RegisterValue.FromString("12"), Noon.AddSeconds(-1)),
                new(7, 0, RegisterValue.FromReal(30), Noon),
            ],
            latest);

        long noon = Noon.ToUnixTimeSeconds();
        Summary before = new(2, 42, 20.5, 21.5), after = new(1, 30, 30, 30);
        foreach (Period period in Period.All)
        {
            Assert.Equal(
                [(new(noon - period.StepSeconds, 7, 0), before), (new(noon, 7, 0), after)],
                database.ReadSummaries(7, period, Noon));
        }

        Assert.Equal(int.MinValue, database.ReadSummaries(uint.MaxValue, Period.All[2], Noon).Single().Summary.Low);
    }

    [Fact]
    public void EachPeriodAgreesWithTheReadingsAndOlderRowsAreDeleted()
    {
        var random = new Random(1);
        List<Reading> all = [];
        for (int run = 0; run < 3; run++)
        {
            using var database = new HistoryDatabase(FilePath);
            var recorder = new HistoryRecorder(database, _clock, _notices.Add);
            for (int i = 1; i <= 2000; i++)
            {
                _clock.Advance(TimeSpan.FromSeconds(random.Next(i < 1800 ? 300 : 20)));
                all.Add(new(
                    (uint)random.Next(2), 5, RegisterValue.FromInteger(random.Next(-99, 99)), _clock.GetUtcNow()));
                recorder.Record(all[^1]);
                if (i % 25 == 0)
                {
                    recorder.Save();
                }
            }
        }

        using var reopened = new HistoryDatabase(FilePath);
        long now = _clock.GetUtcNow().ToUnixTimeSeconds(), rows = 0;
        Assert.True(_clock.GetUtcNow() - Noon > TimeSpan.FromDays(8));
        foreach (Period period in Period.All)
        {
            int step = period.StepSeconds;
            (Slot Slot, Summary)[] slots = [.. all
                .GroupBy(
                    r => new Slot(r.Time.Value.ToUnixTimeSeconds() / step * step, r.Device, 5),
                    r => r.Value.AsInteger())
                .Select(slot => (slot.Key, new Summary(slot.Count(), slot.Sum(), slot.Min(), slot.Max())))];
            Assert.Equal(
                slots.Where(row => row.Slot.Device == 1 && (now / step) - (row.Slot.Start / step) < period.Steps),
                reopened.ReadSummaries(1, period, _clock.GetUtcNow()));
            rows += slots.GroupBy(row => row.Slot.Start).TakeLast(period.Steps).Sum(rowsOfStep => rowsOfStep.Count());
        }

        Assert.Equal(rows, Sql("SELECT count(*) FROM summary"));
        Assert.Empty(_notices);
    }

    [Theory]
    [InlineData(8)]
    [InlineData(-8)]
    public void AClockThatJumpsAndComesBackDeletesNothing(int days)
    {
        var clock = new TestClock();
        using var database = new HistoryDatabase(FilePath);
        var recorder = new HistoryRecorder(database, clock, _notices.Add);
        foreach (int offset in (int[])[0, 0, days, days, 0])
        {
            clock.WallOffset = TimeSpan.FromDays(offset);
            recorder.Record(new(7, 5, RegisterValue.FromInteger(1), clock.GetUtcNow()));
            recorder.Save();
            clock.Advance(60);
        }

        Assert.All(Period.All, period => Assert.Equal(
            3, database.ReadSummaries(7, period, clock.GetUtcNow()).Sum(row => row.Summary.Count)));
    }

    [Theory]
    [InlineData("latest SET register = 300 WHERE register = 0")]
    [InlineData("latest SET device = -1 WHERE register = 0")]
    [InlineData("latest SET time = 1e18")]
    [InlineData("latest SET value = 1e300")]
    [InlineData("latest SET value = 9999999999")]
    [InlineData("latest SET value = x'00'")]
    [InlineData("summary SET register = 300")]
    [InlineData("summary SET count = 0")]
    [InlineData("summary SET high = 1e999")]
    public void AValueThatWeNeverWriteIsDamage(string change)
    {
        File.Copy(Workbench.Fixture("history-v1.sqlite"), FilePath);
        Sql($"UPDATE {change}");
        using var database = new HistoryDatabase(FilePath);
        var error = Assert.Throws<InvalidDataException>(() =>
        {
            database.ReadLatest(_ => { });
            database.ReadSummaries(7, Period.Hour, Noon);
        });
        Assert.Contains("is damaged", error.Message);
    }

    [Fact]
    public async Task AMonitorWithADamagedHistorySaysSo()
    {
        File.Copy(Workbench.Fixture("history-v1.sqlite"), FilePath);
        Sql("UPDATE latest SET register = 300 WHERE register = 0");
        await _bench.Tool($"monitor --broker {_bench.Url} --devices devices.json --state . --web 0")
            .ExitsAsync(1, "is damaged");
    }

    [Fact]
    public void AFailingDiskIsReportedOnceAndRecordingResumes()
    {
        using var database = new HistoryDatabase(FilePath);
        var recorder = new HistoryRecorder(database, _clock, _notices.Add);
        Sql("CREATE TRIGGER full BEFORE INSERT ON latest BEGIN SELECT raise(ABORT, 'full'); END");
        Save(1);
        Save(2);
        Sql("DROP TRIGGER full");
        Save(3);

        Assert.Matches("Cannot write .*full.* The history has a gap", Wording.Of(Assert.Single(_notices)));
        Assert.Equal(new Summary(1, 3, 3, 3), database.ReadSummaries(7, Period.Hour, Noon).Single().Summary);

        void Save(int value)
        {
            recorder.Record(new(7, 5, RegisterValue.FromInteger(value), Noon));
            recorder.Save();
        }
    }

    [Fact]
    public void ADamagedOrNewerFileIsRefusedAndLeftAsItIs()
    {
        new HistoryDatabase(FilePath).Dispose();
        Sql("PRAGMA user_version = 2");
        AssertRefused("newer release");

        File.WriteAllText(FilePath, new string('x', 8192));
        AssertRefused("is damaged");

        void AssertRefused(string message)
        {
            byte[] before = File.ReadAllBytes(FilePath);
            Assert.Contains(message, Assert.Throws<InvalidDataException>(() => new HistoryDatabase(FilePath)).Message);
            Assert.Equal(before, File.ReadAllBytes(FilePath));
        }
    }

    private object Sql(string text)
    {
        using var connection = new SqliteConnection($"Data Source={FilePath};Pooling=False");
        connection.Open();
        using var command = new SqliteCommand(text, connection);
        return command.ExecuteScalar();
    }
}
