using System.Data.Common;
using System.Security.Cryptography;
using System.Text;
using Microsoft.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Diagnostics;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Benchmarks;

/// <summary>A throwaway database of people.</summary>
internal sealed class Store : IDisposable
{
    private static readonly string? Postgres = Environment.GetEnvironmentVariable("POSTGRES_CONNECTION");
    private static readonly byte[] A = RandomNumberGenerator.GetBytes(32), B = RandomNumberGenerator.GetBytes(32);
    private static readonly KeyRing[] Rings = [KeyRing.FromKeys(A, B), KeyRing.FromKeys(B, A)];
    private static readonly LookupKey Lookup = LookupKey.FromKey(RandomNumberGenerator.GetBytes(32));

    private readonly string _name = $"people_{Guid.NewGuid():N}";
    private readonly Func<DbContextOptions, DbContext> _create;
    private int _rotations;

    public Store(Func<DbContextOptions, DbContext> create)
    {
        _create = create;
        using DbContext db = Open();
        db.Database.EnsureCreated();
    }

    public KeyRing Ring => Rings[_rotations % 2];

    /// <summary>Puts the other key first, which makes every box stale.</summary>
    public void Rotate() => _rotations++;

    public DbContextOptionsBuilder<T> On<T>(DbContextOptionsBuilder<T> options)
        where T : DbContext => Postgres is null
            ? options.UseSqlite($"Data Source={Path.Join(Path.GetTempPath(), _name)}.db")
            : options.UseNpgsql($"{Postgres};Database={_name}");

    public DbContext Open(Func<DbContextOptions, DbContext>? create = null, params IInterceptor[] interceptors) =>
        (create ?? _create)(On(new DbContextOptionsBuilder<DbContext>())
            .UseEncryption(Ring, Lookup).AddInterceptors(interceptors).Options);

    /// <summary>Writes past EF Core, as a bulk copy does.</summary>
    public void Fill(int rows, bool withDigests)
    {
        using DbContext db = Open();
        db.Database.OpenConnection();
        using DbTransaction transaction = db.Database.GetDbConnection().BeginTransaction();
        using DbCommand insert = db.Database.GetDbConnection().CreateCommand();
        bool isPlain = db is PlainPeople;
        insert.CommandText = isPlain || !withDigests
            ? """INSERT INTO "Person" ("Email", "Note") VALUES (@email, @note)"""
            : """INSERT INTO "Person" ("Email", "Note", "EmailLookup") VALUES (@email, @note, @digest)""";
        DbParameter email = Parameter("email"), note = Parameter("note"), digest = Parameter("digest");
        foreach (Person person in Enumerable.Range(1, rows).Select(Person.Numbered))
        {
            byte[] id = Encoding.UTF8.GetBytes($"{person.Id}");
            byte[] row = db is BoundPeople ? [(byte)id.Length, 0, 0, 0, .. id] : [];
            email.Value = isPlain ? person.Email : Ring.For("email").Seal(Encoding.UTF8.GetBytes(person.Email), row);
            note.Value = isPlain ? person.Note : Ring.For("note").Seal(Encoding.UTF8.GetBytes(person.Note), row);
            digest.Value = Lookup.Digest("email", person.Email);
            insert.ExecuteNonQuery();
        }

        transaction.Commit();

        DbParameter Parameter(string name)
        {
            DbParameter parameter = insert.CreateParameter();
            parameter.ParameterName = $"@{name}";
            insert.Parameters.Add(parameter);
            return parameter;
        }
    }

    public void Dispose()
    {
        using DbContext db = Open();
        db.Database.EnsureDeleted();
    }
}
