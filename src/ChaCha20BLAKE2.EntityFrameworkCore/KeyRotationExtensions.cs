using System.Security.Cryptography;
using ChaCha20BLAKE2.EntityFrameworkCore;

namespace Microsoft.EntityFrameworkCore;

/// <summary>Moves encrypted columns from one key to another, checks them, and mends their digests.</summary>
/// <remarks>
/// A call on a context covers every row of its tables, whatever its query filters, and throws if PostgreSQL's row-level
/// security would hide one. A call on a query covers the rows that it finds, with its filters, and what they own.
/// None tracks an entity. Those that write leave alone a value that was changed meanwhile, and join the caller's
/// transaction if there is one, in which the database's first error ends them.
/// </remarks>
public static class KeyRotationExtensions
{
    private const int BatchSize = 500;

    /// <summary>
    /// Seals every box that is under an older key again under the first, and fills in missing digests. It can be
    /// stopped and run again.
    /// </summary>
    /// <param name="context">The context, for all the rows of its tables.</param>
    /// <param name="batchSize">The rows that are held in memory, and written in one transaction.</param>
    /// <param name="cancellationToken">Stops the work. The batches that were finished stay.</param>
    /// <returns>The number of boxes that were written.</returns>
    /// <exception cref="CryptographicException">Some boxes do not open. All others have been resealed.</exception>
    public static Task<long> ResealAsync(
        this DbContext context, int batchSize = BatchSize, CancellationToken cancellationToken = default)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(batchSize);
        return new Resealer(Job.Of(context, cancellationToken), batchSize).RunAsync();
    }

    /// <inheritdoc cref="ResealAsync(DbContext, int, CancellationToken)"/>
    public static Task<long> ResealAsync<TEntity>(
        this IQueryable<TEntity> query, int batchSize = BatchSize, CancellationToken cancellationToken = default)
        where TEntity : class
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(batchSize);
        return new Resealer(Job.Of(query, cancellationToken), batchSize).RunAsync();
    }

    /// <summary>
    /// Counts the boxes under each key id, without opening any. Every key of the ring is listed, and values that do not
    /// start as a box does are counted as "invalid". The history of a temporal table is counted too.
    /// </summary>
    public static Task<IReadOnlyDictionary<string, long>> CountBoxesAsync(
        this DbContext context, CancellationToken cancellationToken = default) =>
        BoxCounter.RunAsync(Job.Of(context, cancellationToken));

    /// <inheritdoc cref="CountBoxesAsync(DbContext, CancellationToken)"/>
    public static Task<IReadOnlyDictionary<string, long>> CountBoxesAsync<TEntity>(
        this IQueryable<TEntity> query, CancellationToken cancellationToken = default)
        where TEntity : class =>
        BoxCounter.RunAsync(Job.Of(query, cancellationToken));

    /// <summary>Opens every box, and compares every digest with its value. It writes nothing.</summary>
    /// <param name="context">The context, for all the rows of its tables.</param>
    /// <param name="batchSize">The rows that are held in memory.</param>
    /// <param name="cancellationToken">Stops the work.</param>
    public static Task<EncryptionReport> VerifyEncryptionAsync(
        this DbContext context, int batchSize = BatchSize, CancellationToken cancellationToken = default)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(batchSize);
        return Verifier.RunAsync(Job.Of(context, cancellationToken), batchSize);
    }

    /// <inheritdoc cref="VerifyEncryptionAsync(DbContext, int, CancellationToken)"/>
    public static Task<EncryptionReport> VerifyEncryptionAsync<TEntity>(
        this IQueryable<TEntity> query, int batchSize = BatchSize, CancellationToken cancellationToken = default)
        where TEntity : class
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(batchSize);
        return Verifier.RunAsync(Job.Of(query, cancellationToken), batchSize);
    }

    /// <summary>
    /// Makes each digest match its value, under today's lookup key and normalize. It changes no box, and can be stopped
    /// and run again.
    /// </summary>
    /// <param name="context">The context, for all the rows of its tables.</param>
    /// <param name="batchSize">The rows that are held in memory, and written in one transaction.</param>
    /// <param name="cancellationToken">Stops the work. The batches that were finished stay.</param>
    /// <returns>The number of digests that were mended.</returns>
    /// <exception cref="CryptographicException">Some boxes do not open. All other digests are right.</exception>
    /// <exception cref="InvalidOperationException">
    /// A unique index refuses some values as duplicates. They have no digest, and all others are right.
    /// </exception>
    public static Task<long> RebuildLookupsAsync(
        this DbContext context, int batchSize = BatchSize, CancellationToken cancellationToken = default)
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(batchSize);
        return new LookupRebuilder(Job.Of(context, cancellationToken), batchSize).RunAsync();
    }

    /// <inheritdoc cref="RebuildLookupsAsync(DbContext, int, CancellationToken)"/>
    public static Task<long> RebuildLookupsAsync<TEntity>(
        this IQueryable<TEntity> query, int batchSize = BatchSize, CancellationToken cancellationToken = default)
        where TEntity : class
    {
        ArgumentOutOfRangeException.ThrowIfNegativeOrZero(batchSize);
        return new LookupRebuilder(Job.Of(query, cancellationToken), batchSize).RunAsync();
    }
}
