using System.Collections.Concurrent;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

/// <summary>A model whose tenants share its tables.</summary>
public sealed class Saas(DbContextOptions options) : DbContext(options)
{
    public int Tenant { get; set; }

    public DbSet<Member> Members => Set<Member>();

    protected override void OnModelCreating(ModelBuilder modelBuilder) => modelBuilder.Entity<Member>(member =>
    {
        member.HasQueryFilter(m => m.Tenant == Tenant);
        member.Property(m => m.Email).IsEncrypted("email").HasLookup(unique: true);
        member.Property(m => m.Note).IsEncrypted("note", bindToRow: true);
    });
}

public class Member
{
    public int Id { get; set; }

    public int Tenant { get; set; }

    public string? Email { get; set; }

    public string? Note { get; set; }
}

/// <summary>Each tenant's keys. A ring that is replaced is left to the collector.</summary>
internal sealed class TenantKeys
{
    private readonly ConcurrentDictionary<int, (byte[][] Keys, KeyRing Ring, LookupKey Lookup)> _tenants = [];

    public (KeyRing Ring, LookupKey? Lookup) Of(DbContext db) => Of(((Saas)db).Tenant);

    public (KeyRing Ring, LookupKey? Lookup) Of(int tenant)
    {
        (_, KeyRing ring, LookupKey lookup) = _tenants.GetOrAdd(tenant, _ =>
        {
            byte[] key = NewKey();
            return ([key], KeyRing.FromKeys(key), LookupKey.FromKey(NewKey()));
        });
        return (ring, lookup);
    }

    public static byte[] NewKey() => RandomNumberGenerator.GetBytes(32);

    public void Change(int tenant, Func<byte[][], byte[][]> change)
    {
        LookupKey lookup = Of(tenant).Lookup;
        byte[][] keys = change(_tenants[tenant].Keys);
        _tenants[tenant] = (keys, KeyRing.FromKeys(keys), lookup);
    }
}
