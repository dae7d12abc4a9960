using System.Data.Common;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Makes each digest match its value.</summary>
internal sealed class LookupRebuilder(Job job, int batchSize)
{
    private readonly Faults _unreadable = new(), _refused = new();
    private long _written;

    public async Task<long> RunAsync()
    {
        foreach (StoredColumn column in job.Columns.Where(column => column.Lookup is not null))
        {
            await RebuildAsync(column).ConfigureAwait(false);
        }

        if (_unreadable.Count > 0)
        {
            throw new CryptographicException(
                $"Rebuilt {_written} digests, but {_unreadable.Count} boxes did not open, and keep the digests that "
                + $"they had. {_unreadable.First}",
                _unreadable.Cause);
        }

        if (_refused.Count > 0)
        {
            throw new InvalidOperationException(
                $"Rebuilt {_written} digests, but the database refused {_refused.Count}, as it does a duplicate under "
                + $"a unique index. Those rows have none until you change them. {_refused.First}",
                _refused.Cause);
        }

        return _written;
    }

    private async Task RebuildAsync(StoredColumn column)
    {
        var reader = new RowReader(job, column, batchSize);
        var writer = new RowWriter(job, column);

        // A unique index also refuses a digest that a later row holds wrongly. By the second pass, none does.
        bool anyWaits = false;
        await PassAsync(reader.All(), _unreadable, async (change, _) =>
        {
            anyWaits = true;
            if (change.Row.Digest is not null)
            {
                await writer.WriteAloneAsync(change with { Digest = null }).ConfigureAwait(false);
            }
        }).ConfigureAwait(false);
        if (anyWaits)
        {
            await PassAsync(reader.WithoutDigest(), unreadable: new Faults(), (change, cause) =>
            {
                _refused.Add(column, change.Row, cause);
                return Task.CompletedTask;
            }).ConfigureAwait(false);
        }

        async Task PassAsync(
            IAsyncEnumerable<List<StoredRow>> batches, Faults unreadable, Func<Change, DbException, Task> refused)
        {
            await foreach (List<StoredRow> batch in batches.ConfigureAwait(false))
            {
                Change[] changes = [.. batch.Select(row => Mend(column, row, unreadable)).OfType<Change>()];
                _written += await writer.WriteAsync(changes, refused).ConfigureAwait(false);
            }
        }
    }

    private Change? Mend(StoredColumn column, StoredRow row, Faults unreadable)
    {
        try
        {
            byte[]? digest = row.RightDigest(column.Encryption, job.Keys);
            return row.Has(digest) ? null : new Change(row, row.Box, digest);
        }
        catch (Exception e) when (StoredRow.IsItsFault(e))
        {
            unreadable.Add(column, row, e);
            return null;
        }
    }
}
