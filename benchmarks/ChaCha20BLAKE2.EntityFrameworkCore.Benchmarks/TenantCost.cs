using System.Security.Cryptography;
using Microsoft.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Infrastructure;
using Microsoft.EntityFrameworkCore.Metadata;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Benchmarks;

/// <summary>What many tenants, each with a ring and a lookup key, add to a query by e-mail address.</summary>
internal static class TenantCost
{
    public static void Print(int tenants, int rounds)
    {
        using var one = new Service(tenants: 1, rows: tenants);
        one.QueryEachRow();
        double before = HeapWatch.LiveMiB();
        using var many = new Service(tenants, rows: tenants);
        double[] times = Race.Best(rounds, one.QueryEachRow, many.QueryEachRow);
        Console.WriteLine("| tenants | a query | ratio | models | more heap |\n|---|---|---|---|---|");
        Console.WriteLine($"| 1 | {1e6 * times[0] / tenants:F1} µs | | {one.Models.Count} | |");
        Console.WriteLine(
            $"| {tenants:N0} | {1e6 * times[1] / tenants:F1} µs | {times[1] / times[0]:F2} | {many.Models.Count} | "
            + $"{HeapWatch.LiveMiB() - before:F1} MiB |");
    }

    /// <summary>One table and one pool, in which the tenants own the rows in turn.</summary>
    private sealed class Service : IDisposable
    {
        private readonly Store _store = new(options => new EncryptedPeople(options));
        private readonly PooledDbContextFactory<EncryptedPeople> _pool;
        private readonly int _rows;

        public Service(int tenants, int rows)
        {
            (KeyRing, LookupKey?)[] keys = [.. Enumerable.Range(0, tenants).Select(_ => NewKeys())];
            _pool = new(_store.On(new DbContextOptionsBuilder<EncryptedPeople>())
                .UseEncryption(db => keys[((EncryptedPeople)db).Tenant % tenants]).Options);
            _rows = rows;
            for (int id = 1; id <= rows; id++)
            {
                using DbContext db = Open(id);
                db.Add(Person.Numbered(id));
                db.SaveChanges();
            }
        }

        public HashSet<IModel> Models { get; } = [];

        public void QueryEachRow()
        {
            for (int id = 1; id <= _rows; id++)
            {
                using DbContext db = Open(id);
                string email = Person.EmailOf(id);
                Race.Expect(id, db.Set<Person>().AsNoTracking().Single(p => p.Email == email).Id);
                Models.Add(db.Model);
            }
        }

        public void Dispose() => _store.Dispose();

        private static (KeyRing, LookupKey?) NewKeys() => (
            KeyRing.FromKeys(RandomNumberGenerator.GetBytes(32), RandomNumberGenerator.GetBytes(32)),
            LookupKey.FromKey(RandomNumberGenerator.GetBytes(32)));

        private EncryptedPeople Open(int tenant)
        {
            EncryptedPeople db = _pool.CreateDbContext();
            db.Tenant = tenant;
            return db;
        }
    }
}
