namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Opens every box, and compares every digest with its value.</summary>
internal static class Verifier
{
    public static async Task<EncryptionReport> RunAsync(Job job, int batchSize)
    {
        List<EncryptedPropertyReport> reports = [];

        // A property has a column in each table of its hierarchy's concrete types.
        foreach (IGrouping<EncryptedColumn, StoredColumn> columns in job.Columns.GroupBy(column => column.Encryption))
        {
            var report = new EncryptedPropertyReport(columns.Key.Name);
            foreach (StoredColumn column in columns)
            {
                var reader = new RowReader(job, column, batchSize);
                await foreach (List<StoredRow> batch in reader.All().ConfigureAwait(false))
                {
                    batch.ForEach(row => Check(row, columns.Key, job.Keys, report));
                }
            }

            reports.Add(report);
        }

        return new EncryptionReport(reports);
    }

    private static void Check(
        StoredRow row, EncryptedColumn column, EncryptionKeys keys, EncryptedPropertyReport report)
    {
        report.Boxes += row.Box is null ? 0 : 1;
        try
        {
            if (row.Has(row.RightDigest(column, keys)))
            {
                return;
            }

            if (row.Digest is null)
            {
                report.MissingDigests++;
                report.Note(row, "It has no digest.");
            }
            else
            {
                report.StaleDigests++;
                report.Note(row, "Its digest is not that of its value under this lookup key.");
            }
        }
        catch (Exception e) when (StoredRow.IsItsFault(e))
        {
            report.UnreadableBoxes++;
            report.Note(row, e.Message);
        }
    }
}
