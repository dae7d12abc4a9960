using Microsoft.EntityFrameworkCore.Infrastructure;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

/// <summary>A test on an empty <see cref="Saas"/>, whose contexts all come from one pool.</summary>
public abstract class SaasTest : IDisposable
{
    private readonly PooledDbContextFactory<Saas> _pool;
    private int _asked;

    protected SaasTest(Database database)
    {
        Database = database;
        _pool = new(database.Use(new DbContextOptionsBuilder<Saas>()).UseEncryption(db =>
        {
            Interlocked.Increment(ref _asked);
            return Tenants.Of(db);
        }).Options);
        using Saas db = Open(0);
        Database.CreateTables(db);
    }

    protected static CancellationToken Token => TestContext.Current.CancellationToken;

    protected Database Database { get; }

    private protected TenantKeys Tenants { get; } = new();

    public void Dispose()
    {
        Database.Dispose();
        GC.SuppressFinalize(this);
    }

    protected Saas Open(int tenant)
    {
        Saas db = _pool.CreateDbContext();
        db.Tenant = tenant;
        return db;
    }

    /// <summary>Adds members whose address and note are their id.</summary>
    protected void Add(int tenant, params int[] ids)
    {
        using Saas db = Open(tenant);
        db.AddRange(ids.Select(id => new Member { Id = id, Tenant = tenant, Email = $"{id}", Note = $"{id}" }));
        db.SaveChanges();
    }

    protected int TimesAsked(Action action)
    {
        int before = _asked;
        action();
        return _asked - before;
    }

    protected byte[] Stored(string column, int id) =>
        Database.Run($"""SELECT "{column}" FROM "Members" WHERE "Id" = {id}""") as byte[];
}
