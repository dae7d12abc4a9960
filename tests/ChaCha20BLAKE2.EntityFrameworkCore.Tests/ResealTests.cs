using System.Security.Cryptography;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public abstract class ResealTests(Database database) : ShopTest(database)
{
    // Ann has 7, Bob 4, the orders 3, the patients 5 and the visits 2.
    private const int Boxes = 21;

    [Theory, InlineData(1), InlineData(7), InlineData(500)]
    public async Task EveryBoxMovesToTheFirstKey(int batchSize)
    {
        Save(
            [.. Enumerable.Range(0, 30).Select(i => new Visit { Clinic = $"{i % 4}", Day = i / 4, Finding = $"{i}" })]);
        Change(db => db.Customers.Find(2).Hidden = true);
        string before = Everything(Db);
        Assert.Equal(Counts(Boxes + 30, 0), await Open(Keys.NewThenOld).CountBoxesAsync(Token));

        Assert.Equal(0, await Open(Keys.OldThenNew).ResealAsync(batchSize, Token));
        Assert.Equal(Boxes + 30, await Open(Keys.NewThenOld).ResealAsync(batchSize, Token));
        Assert.Equal(0, await Open(Keys.NewThenOld).ResealAsync(batchSize, Token));
        Assert.Equal(Counts(0, Boxes + 30), await Open(Keys.NewThenOld).CountBoxesAsync(Token));
        Assert.Equal(before, Everything(Open(Keys.New)));
        Assert.Equal("Ann", Names(Open(Keys.New).Customers.Where(c => c.Email == "ann@example.org")));

        // The way back has the stale boxes on the other side of the first key's id.
        Assert.Equal(Boxes + 30, await Open(Keys.OldThenNew).ResealAsync(batchSize, Token));
        Assert.Equal(before, Everything(Db));
    }

    [Fact]
    public async Task ItCanBeStoppedAndRunAgain()
    {
        using var stop = new CancellationTokenSource();
        int batches = 0;
        Shop db = Open(Keys.NewThenOld, new BeforeTransaction(() =>
        {
            if (++batches > 5)
            {
                stop.Cancel();
            }
        }));
        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => db.ResealAsync(1, stop.Token));
        Assert.Equal(Counts(Boxes - 5, 5), await db.CountBoxesAsync(Token));
        Assert.Equal(Boxes - 5, await db.ResealAsync(1, Token));
    }

    [Fact]
    public async Task AChangeBetweenItsReadAndItsWriteWins()
    {
        // Before every write, an instance that still seals under the old key changes each of Ann's texts.
        int version = 0;
        void Write() => Change(
            db =>
            {
                db.Customers.Find(1).Email = $"email {++version}";
                db.Customers.Find(1).Note = $"note {version}";
            },
            Keys.OldThenNew);
        void Check()
        {
            Customer ann = Open(Keys.OldThenNew).Customers.Single(c => c.Email == $"email {version}");
            Assert.Equal([$"email {version}", $"note {version}"], [ann.Email, ann.Note]);
        }

        Write();
        Shop db = Open(Keys.NewThenOld, new BeforeTransaction(() =>
        {
            Check();
            Write();
        }));
        Assert.Equal(Boxes - 2, await db.ResealAsync(cancellationToken: Token));
        Check();
        Assert.Equal(Counts(2, Boxes - 2), await db.CountBoxesAsync(Token));
    }

    [Fact]
    public async Task ABoxThatDoesNotOpenIsReportedAndHoldsUpNoOther()
    {
        Database.Run("""UPDATE "Customers" SET "Note" = @p WHERE "Id" = 1""", [.. "plain"u8]);
        Shop db = Open(Keys.NewThenOld);
        Exception fault = await Assert.ThrowsAsync<CryptographicException>(() => db.ResealAsync(1, Token));
        Assert.Matches($@"{Boxes - 1} boxes, but 1 .*Customer.Note in the row \(1\)", fault.Message);
        Assert.Equal(new(Counts(0, Boxes - 1)) { ["invalid"] = 1 }, new Dictionary<string, long>(
            await db.CountBoxesAsync(Token)));
        Assert.Equal("plain"u8, Stored("Note"));
    }

    [Fact]
    public async Task AKeyThatLeftTooSoonIsCountedAndNamed()
    {
        Assert.Equal(Counts(Boxes, 0), await Open(Keys.New).CountBoxesAsync(Token));
        Exception fault = await Assert.ThrowsAsync<CryptographicException>(() => Open(Keys.New).ResealAsync(9, Token));
        Assert.Contains(Keys.OldId, fault.Message, StringComparison.Ordinal);
    }

    [Fact]
    public async Task MissingDigestsAreFilledIn()
    {
        Database.Run("""UPDATE "Customers" SET "EmailLookup" = NULL, "TierLookup" = NULL""");
        Database.Run("""UPDATE "Patients" SET "NumberLookup" = NULL""");
        Assert.Equal(6, await Db.ResealAsync(cancellationToken: Token));
        Assert.Equal("Ann", Names(Db.Customers.Where(c => c.Email == "ann@example.org" && c.Tier == Tier.Gold)));
        Assert.Equal(Eve, Db.Patients.Single(p => p.Number == "222").Id);
    }

    [Fact]
    public async Task ItJoinsTheCallersTransaction()
    {
        Shop db = Open(Keys.NewThenOld);
        await db.Database.CreateExecutionStrategy().ExecuteAsync(async () =>
        {
            await using IAsyncDisposable neverCommitted = await db.Database.BeginTransactionAsync(Token);
            Assert.Equal(Boxes, await db.ResealAsync(cancellationToken: Token));
        });
        Assert.Equal(Counts(Boxes, 0), await db.CountBoxesAsync(Token));
    }

    private static Dictionary<string, long> Counts(long old, long fresh) =>
        new() { [Keys.OldId] = old, [Keys.NewId] = fresh };

    private static string Everything(Shop db) => System.Text.Json.JsonSerializer.Serialize<object[]>(
    [
        db.Customers.IgnoreQueryFilters().AsNoTracking().OrderBy(c => c.Id).ToList(),
        db.Orders.AsNoTracking().OrderBy(o => o.Id).ToList(),
        db.Patients.AsNoTracking().OrderBy(p => p.Id).ToList(),
        db.Visits.AsNoTracking().OrderBy(v => v.Clinic).ThenBy(v => v.Day).ToList(),
    ]);
}
