namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public abstract class RotationUnderLoadTests(Database database) : ShopTest(database)
{
    private const int Rows = 120;

    // Each row is written by one instance, which notes here what it has committed.
    private readonly int[] _versions = new int[Rows];
    private readonly KeyRing[] _rings = [Keys.Old, Keys.Old];
    private readonly int[] _requests = new int[2];
    private volatile bool _done;

    [Fact]
    public async Task TwoInstancesGoThroughARotationWithNoFailedReadAndNoLostWrite()
    {
        Save([.. Enumerable.Range(0, Rows)
            .Select(row => new Customer { Name = $"{row}", Email = $"{row}/0", Note = "0" })]);
        Task[] instances = [Start(0), Start(1)];
        try
        {
            await Deploy(Keys.OldThenNew, instances);
            await Deploy(Keys.NewThenOld, instances);

            // The wait before each write lets both instances change rows that the batch has already read.
            Shop db = Open(Keys.NewThenOld, new BeforeTransaction(() => Serve(instances, 2).GetAwaiter().GetResult()));
            Assert.InRange(await db.ResealAsync(40, Token), 1, long.MaxValue);
            Assert.Equal(0, (await db.CountBoxesAsync(Token))[Keys.OldId]);
            await Deploy(Keys.New, instances);
        }
        finally
        {
            _done = true;
            await Task.WhenAll(instances);
        }

        Assert.All(Enumerable.Range(0, Rows), row => Own(Open(Keys.New), row));
    }

    private Task Start(int instance) => Task.Factory.StartNew(
        () =>
        {
            for (var random = new Random(instance); !_done; Interlocked.Increment(ref _requests[instance]))
            {
                Request(Volatile.Read(ref _rings[instance]), (2 * random.Next(Rows / 2)) + instance);
            }
        },
        Token,
        TaskCreationOptions.LongRunning,
        TaskScheduler.Default);

    private void Request(KeyRing ring, int row)
    {
        Change(
            db =>
            {
                Assert.All(
                    db.Customers.AsNoTracking().Where(c => c.Id > 3), c => Assert.Equal($"{c.Name}/{c.Note}", c.Email));
                Customer own = Own(db, row);
                _versions[row]++;
                own.Email = $"{row}/{_versions[row]}";
                own.Note = $"{_versions[row]}";
            },
            ring);

        // SQLite has no queue for writers, so one that never pauses shuts the others out.
        Thread.Sleep(5);
    }

    private Customer Own(Shop db, int row)
    {
        string email = $"{row}/{_versions[row]}";
        Customer own = db.Customers.Single(c => c.Email == email);
        Assert.Equal([email, $"{_versions[row]}"], [own.Email, own.Note]);
        return own;
    }

    /// <summary>One instance after the other, so that for a while they differ.</summary>
    private async Task Deploy(KeyRing ring, Task[] instances)
    {
        for (int i = 0; i < instances.Length; i++)
        {
            Volatile.Write(ref _rings[i], ring);
            await Serve(instances, 5);
        }
    }

    private async Task Serve(Task[] instances, int requests)
    {
        for (int i = 0; i < instances.Length; i++)
        {
            int until = Volatile.Read(ref _requests[i]) + requests;
            while (Volatile.Read(ref _requests[i]) < until)
            {
                await await Task.WhenAny([.. instances, Task.Delay(5, Token)]).ConfigureAwait(false);
            }
        }
    }
}
