using System.Security.Cryptography;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Moves boxes to the first key of the ring, and fills in missing digests.</summary>
internal sealed class Resealer(Job job, int batchSize)
{
    private readonly Faults _unreadable = new();

    public async Task<long> RunAsync()
    {
        long written = 0;
        foreach (StoredColumn column in job.Columns)
        {
            var writer = new RowWriter(job, column);
            await foreach (List<StoredRow> batch in new RowReader(job, column, batchSize).Stale().ConfigureAwait(false))
            {
                Change[] changes = [.. batch.Select(row => Reseal(column, row)).OfType<Change>()];
                written += await writer.WriteAsync(changes).ConfigureAwait(false);
            }
        }

        if (_unreadable.Count > 0)
        {
            throw new CryptographicException(
                $"Resealed {written} boxes, but {_unreadable.Count} did not open and stayed as they were. "
                + _unreadable.First,
                _unreadable.Cause);
        }

        return written;
    }

    private Change? Reseal(StoredColumn column, StoredRow row)
    {
        KeyRingSealer sealer = column.Encryption.SealerOf(job.Keys);
        byte[] plaintext = [];
        try
        {
            plaintext = sealer.Open(row.Box, row.AssociatedData);
            bool lacksDigest = column.Lookup is not null && row.Digest is null;
            byte[]? digest = lacksDigest ? row.RightDigest(column.Encryption, job.Keys) : row.Digest;
            return new Change(row, sealer.Seal(plaintext, row.AssociatedData), digest);
        }
        catch (Exception e) when (StoredRow.IsItsFault(e))
        {
            _unreadable.Add(column, row, e);
            return null;
        }
        finally
        {
            CryptographicOperations.ZeroMemory(plaintext);
        }
    }
}
