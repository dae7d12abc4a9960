using System.Data.Common;
using System.Globalization;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Counts boxes by their first bytes, in the database.</summary>
internal static class BoxCounter
{
    private const string NoBox = "invalid";

    public static async Task<IReadOnlyDictionary<string, long>> RunAsync(Job job)
    {
        Dictionary<string, long> counts = job.Keys.KeyIds.ToDictionary(id => id, _ => 0L);
        foreach (StoredColumn column in job.Columns)
        {
            int size = job.Keys.RingFor(column.Encryption).GetBoxPrefix().Length;
            foreach ((string id, long count) in await ColumnQuery
                .ReadAsync(job, column, command => Query(command.Name(column.Box), size), Read).ConfigureAwait(false))
            {
                counts[id] = counts.GetValueOrDefault(id) + count;
            }
        }

        return counts;
    }

    private static ColumnQuery Query(string box, int size)
    {
        string prefix = $"SUBSTRING({box}, 1, {size})";
        return new ColumnQuery($"{prefix}, COUNT(*)", $"{box} IS NOT NULL", $"GROUP BY {prefix}", WithHistory: true);
    }

    private static (string Id, long Count) Read(DbDataReader row) => (
        row.GetValue(0) is byte[] prefix && KeyRing.TryGetKeyId(prefix, out string? id) ? id : NoBox,
        Convert.ToInt64(row.GetValue(1), CultureInfo.InvariantCulture));
}
