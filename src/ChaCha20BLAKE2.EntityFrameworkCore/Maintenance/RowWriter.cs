using System.Data.Common;
using System.Transactions;
using Microsoft.EntityFrameworkCore.Storage;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>What a row's box and digest are to be.</summary>
internal sealed record Change(StoredRow Row, byte[]? Box, byte[]? Digest);

/// <summary>
/// Writes to rows that are still as they were read. It waits for a row only while it holds no other, so it causes no
/// deadlock: what a batch could not write at once is written a row at a time.
/// </summary>
internal sealed class RowWriter(Job job, StoredColumn column)
{
    // One round trip serves many rows, but SQLite's time to bind a command grows with the square of its length.
    private const int RowsInACommand = 25;
    private const int Attempts = 5;

    private bool CallerHasTransaction =>
        job.Context.Database.CurrentTransaction is not null || Transaction.Current is not null;

    /// <summary>Returns the number of rows that were written.</summary>
    /// <param name="changes">The changes.</param>
    /// <param name="refused">Takes each that the database refuses. Without it, the first ends the call.</param>
    public async Task<long> WriteAsync(Change[] changes, Func<Change, DbException, Task>? refused = null)
    {
        (long written, Change[] left) = await TryBatchAsync(changes).ConfigureAwait(false);
        foreach (Change change in left)
        {
            try
            {
                written += await WriteAloneAsync(change).ConfigureAwait(false);
            }
            catch (DbException e) when (refused is not null && !e.IsTransient && !CallerHasTransaction)
            {
                await refused(change, e).ConfigureAwait(false);
            }
        }

        return written;
    }

    public async Task<int> WriteAloneAsync(Change change)
    {
        for (int attempt = 1; ; attempt++)
        {
            try
            {
                return await job.RetryingAsync(() => SendAsync([change], inBatch: false)).ConfigureAwait(false);
            }
            catch (DbException e) when (e.IsTransient && attempt < Attempts && !CallerHasTransaction)
            {
                await Task.Delay(100 * attempt, job.Cancellation).ConfigureAwait(false);
            }
        }
    }

    private async Task<(long Written, Change[] Left)> TryBatchAsync(Change[] changes)
    {
        if (changes.Length == 0 || !job.Dialect.WritesInBatches)
        {
            return (0, changes);
        }

        try
        {
            return await job.RetryingAsync(() => WriteBatchAsync(changes)).ConfigureAwait(false);
        }
        catch (DbException) when (!CallerHasTransaction)
        {
            // It was rolled back. If the cause lasts, the row that has it reports it.
            return (0, changes);
        }
    }

    private async Task<(long Written, Change[] Left)> WriteBatchAsync(Change[] changes)
    {
        using IDbContextTransaction? transaction = CallerHasTransaction
            ? null
            : await job.Context.Database.BeginTransactionAsync(job.Cancellation).ConfigureAwait(false);
        long written = 0;
        List<Change> left = [];
        foreach (Change[] group in changes.Chunk(RowsInACommand))
        {
            int count = await SendAsync(group, inBatch: true).ConfigureAwait(false);
            written += count;
            if (count < group.Length && job.Dialect.SkipsLockedRows)
            {
                left.AddRange(group);
            }
        }

        if (transaction is not null)
        {
            await transaction.CommitAsync(job.Cancellation).ConfigureAwait(false);
        }

        return (written, [.. left]);
    }

    private async Task<int> SendAsync(Change[] changes, bool inBatch)
    {
        using var command = new RawCommand(job.Context);
        bool skipIfLocked = inBatch && job.Dialect.SkipsLockedRows;
        string sql = string.Join('\n', changes.Select(change => Update(command, change, skipIfLocked)));
        return await command.ExecuteAsync(inBatch ? job.Dialect.BeforeBatch + sql : sql, job.Cancellation)
            .ConfigureAwait(false);
    }

    /// <summary>
    /// Every write makes a new box, so a row that still has the old one has not been changed meanwhile. No change
    /// matches its row twice.
    /// </summary>
    private string Update(RawCommand command, Change change, bool skipIfLocked)
    {
        StoredRow row = change.Row;
        string table = command.Name(column.Box.Table), key = string.Join(" AND ", column.Key.Zip(row.Key, Is));
        List<string> setters = [], tests = [key, Is(column.Box, row.Box)];
        if (change.Box != row.Box)
        {
            setters.Add(Set(column.Box, change.Box));
        }

        if (change.Digest != row.Digest)
        {
            setters.Add(Set(column.Lookup!, change.Digest));
        }

        if (change.Box == row.Box)
        {
            tests.Add(Is(column.Lookup!, row.Digest));
        }

        if (skipIfLocked)
        {
            tests.Add($"EXISTS (SELECT 1 FROM {table} WHERE {key} FOR UPDATE SKIP LOCKED)");
        }

        return $"UPDATE {table} SET {string.Join(", ", setters)} WHERE {string.Join(" AND ", tests)};";

        string Set(IColumn target, object? value) =>
            $"{command.Name(target)} = {(value is null ? "NULL" : command.Parameter(target, value))}";

        string Is(IColumn target, object? value) =>
            value is null ? $"{command.Name(target)} IS NULL" : Set(target, value);
    }
}
