using ChaCha20BLAKE2;
using ChaCha20BLAKE2.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Infrastructure;

namespace Microsoft.EntityFrameworkCore;

/// <summary>Gives a context its keys.</summary>
public static class EncryptionOptionsExtensions
{
    /// <summary>Turns on encrypted columns. Call it after the database's own method, such as UseSqlite.</summary>
    /// <param name="options">The options of the context.</param>
    /// <param name="ring">The keys, which stay yours to dispose.</param>
    /// <param name="lookup">The key of the digests, if any property has a lookup.</param>
    /// <exception cref="InvalidOperationException">No relational provider for this EF Core was chosen.</exception>
    public static DbContextOptionsBuilder UseEncryption(
        this DbContextOptionsBuilder options, KeyRing ring, LookupKey? lookup = null)
    {
        ArgumentNullException.ThrowIfNull(ring);
        return options.UseEncryption(_ => (ring, lookup));
    }

    /// <summary>
    /// Turns on encrypted columns, with keys that depend on the context, such as its tenant's, or that change while the
    /// program runs. Call it after the database's own method, such as UseSqlite.
    /// </summary>
    /// <param name="options">The options of the context.</param>
    /// <param name="keys">
    /// Asked once by each query, save or maintenance call that needs a key, so it must be cheap and thread-safe, and
    /// must not use the context for a query. That operation keeps what it got to its end.
    /// </param>
    /// <exception cref="InvalidOperationException">No relational provider for this EF Core was chosen.</exception>
    public static DbContextOptionsBuilder UseEncryption(
        this DbContextOptionsBuilder options, Func<DbContext, (KeyRing Ring, LookupKey? Lookup)> keys)
    {
        ArgumentNullException.ThrowIfNull(options);
        ArgumentNullException.ThrowIfNull(keys);
        ProviderRules.Check(options.Options);
        ((IDbContextOptionsBuilderInfrastructure)options).AddOrUpdateExtension(new EncryptionExtension(keys));
        return options;
    }

    /// <inheritdoc cref="UseEncryption(DbContextOptionsBuilder, KeyRing, LookupKey)"/>
    public static DbContextOptionsBuilder<TContext> UseEncryption<TContext>(
        this DbContextOptionsBuilder<TContext> options, KeyRing ring, LookupKey? lookup = null)
        where TContext : DbContext =>
        (DbContextOptionsBuilder<TContext>)UseEncryption((DbContextOptionsBuilder)options, ring, lookup);

    /// <inheritdoc cref="UseEncryption(DbContextOptionsBuilder, Func{DbContext, ValueTuple{KeyRing, LookupKey}})"/>
    public static DbContextOptionsBuilder<TContext> UseEncryption<TContext>(
        this DbContextOptionsBuilder<TContext> options, Func<DbContext, (KeyRing Ring, LookupKey? Lookup)> keys)
        where TContext : DbContext =>
        (DbContextOptionsBuilder<TContext>)UseEncryption((DbContextOptionsBuilder)options, keys);
}
