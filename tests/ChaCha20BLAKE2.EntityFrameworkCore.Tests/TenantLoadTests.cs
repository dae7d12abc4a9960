using System.Text;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public abstract class TenantLoadTests(Database database) : SaasTest(database)
{
    private const int TenantCount = 200, Threads = 8;

    // Each tenant has a row that one thread writes, and notes here, and a row that only resealing touches.
    private readonly int[] _versions = new int[TenantCount];
    private readonly Lock _sqliteWriter = new();
    private readonly ReaderWriterLockSlim[] _underWay =
        [.. Enumerable.Range(0, TenantCount).Select(_ => new ReaderWriterLockSlim())];

    [Fact]
    public async Task TenantsReadAndWriteThroughOnePoolWhileTheirRingsRotate()
    {
        for (int tenant = 0; tenant < TenantCount; tenant++)
        {
            Add(tenant, Busy(tenant), Idle(tenant));
        }

        string[] firstKeys = [.. Enumerable.Range(0, TenantCount).Select(tenant => Tenants.Of(tenant).Ring.KeyIds[0])];
        using var together = new Barrier(Threads + 1);
        await Task.WhenAll(Enumerable.Range(0, Threads)
            .Select(thread => ForEachTenant(together, rotating => Serve(thread, rotating)))
            .Append(ForEachTenant(together, Rotate)));

        Assert.All(Enumerable.Range(0, TenantCount), tenant =>
        {
            KeyRing ring = Tenants.Of(tenant).Ring;
            Assert.NotEqual(firstKeys[tenant], Assert.Single(ring.KeyIds));
            Assert.Equal(Email(tenant), Encoding.UTF8.GetString(ring.For("email").Open(Stored("Email", Busy(tenant)))));
            Read(tenant);
        });
    }

    private static int Busy(int tenant) => (2 * tenant) + 1;

    private static int Idle(int tenant) => (2 * tenant) + 2;

    /// <summary>All threads start on a tenant together, so its requests always run beside its rotation.</summary>
    private static Task ForEachTenant(Barrier together, Action<int> work) => Task.Factory.StartNew(
        () =>
        {
            try
            {
                for (int tenant = 0; tenant < TenantCount; tenant++)
                {
                    together.SignalAndWait(Token);
                    work(tenant);
                }
            }
            finally
            {
                together.RemoveParticipant();
            }
        },
        Token,
        TaskCreationOptions.LongRunning,
        TaskScheduler.Default);

    private string Email(int tenant) =>
        _versions[tenant] == 0 ? $"{Busy(tenant)}" : $"{Busy(tenant)}/{_versions[tenant]}";

    private void Rotate(int tenant)
    {
        Deploy(tenant, keys => [.. keys, TenantKeys.NewKey()]);
        Deploy(tenant, keys => [keys[1], keys[0]]);
        using Saas db = Open(tenant);
        db.Members.ResealAsync(cancellationToken: Token).GetAwaiter().GetResult();
        Assert.Equal(0, db.Members.CountBoxesAsync(Token).GetAwaiter().GetResult()[Tenants.Of(tenant).Ring.KeyIds[1]]);
        Deploy(tenant, keys => [keys[0]]);
    }

    /// <summary>A step is finished, and its old ring can go, when the requests before it are.</summary>
    private void Deploy(int tenant, Func<byte[][], byte[][]> change)
    {
        KeyRing old = Tenants.Of(tenant).Ring;
        Tenants.Change(tenant, change);
        _underWay[tenant].EnterWriteLock();
        _underWay[tenant].ExitWriteLock();
        old.Dispose();
    }

    /// <summary>One thread writes to the tenant that rotates, and the others to its neighbours. All read it.</summary>
    private void Serve(int thread, int rotating)
    {
        Request(rotating, Read);
        Request(rotating - (rotating % Threads) + thread, Write);
        Request(rotating, Read);
    }

    private void Request(int tenant, Action<int> work)
    {
        _underWay[tenant].EnterReadLock();
        try
        {
            work(tenant);
        }
        finally
        {
            _underWay[tenant].ExitReadLock();
        }
    }

    private void Write(int tenant)
    {
        using Saas db = Open(tenant);
        string email = Email(tenant);
        Member member = db.Members.Single(m => m.Email == email);
        _versions[tenant]++;
        member.Email = Email(tenant);
        member.Note = member.Email;

        // SQLite has no queue for writers: one that finds it busy sleeps for long.
        lock (Database is Sqlite ? _sqliteWriter : new Lock())
        {
            db.SaveChanges();
        }
    }

    private void Read(int tenant)
    {
        using Saas db = Open(tenant);
        Member[] members = [.. db.Members.AsNoTracking().OrderBy(m => m.Id)];
        Assert.Equal([$"{Busy(tenant)}", $"{Idle(tenant)}"], members.Select(m => m.Email.Split('/')[0]));
        Assert.All(members, member => Assert.Equal(member.Email, member.Note));
    }
}
