using System.Data.Common;
using Microsoft.EntityFrameworkCore.Storage;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>A SELECT on a column's table. It sees the rows that a query chose or else all, and never fewer.</summary>
/// <param name="Values">What follows SELECT.</param>
/// <param name="Condition">What follows WHERE.</param>
/// <param name="Ending">Its grouping, or its order and limit.</param>
/// <param name="WithHistory">Whether it takes in the earlier versions of rows, where the database keeps them.</param>
internal sealed record ColumnQuery(string Values, string Condition, string Ending, bool WithHistory = false)
{
    private const string InsufficientPrivilege = "42501";

    public static Task<List<T>> ReadAsync<T>(
        Job job, StoredColumn column, Func<RawCommand, ColumnQuery> write, Func<DbDataReader, T> read) =>
        job.RetryingAsync(async () =>
        {
            using var command = new RawCommand(job.Context);
            string sql = write(command).ToSql(command, column);
            if (column.Chosen is not null || !job.Dialect.HasRowSecurity)
            {
                return await RunAsync(command, sql, resultsBefore: 0, read, job.Cancellation).ConfigureAwait(false);
            }

            try
            {
                // This is SET LOCAL, with no need for BEGIN. A query that a policy would filter then fails.
                sql = $"SELECT set_config('row_security', 'off', true);\n{sql};\n"
                    + "SELECT set_config('row_security', NULL, true)";
                return await RunAsync(command, sql, resultsBefore: 1, read, job.Cancellation).ConfigureAwait(false);
            }
            catch (DbException e) when (e.SqlState == InsufficientPrivilege)
            {
                throw new InvalidOperationException(
                    $"This role cannot see every row of {column.Encryption.Name}, so the answer would be incomplete. "
                    + "Connect as a role that may read the table and bypasses row-level security, or make the call on "
                    + $"a query, for the rows that it finds. {e.Message}",
                    e);
            }
        });

    private static async Task<List<T>> RunAsync<T>(
        RawCommand command, string sql, int resultsBefore, Func<DbDataReader, T> read, CancellationToken cancellation)
    {
        RelationalDataReader reader = await command.ExecuteReaderAsync(sql, cancellation).ConfigureAwait(false);
        await using (reader.ConfigureAwait(false))
        {
            for (int i = 0; i < resultsBefore; i++)
            {
                await reader.DbDataReader.NextResultAsync(cancellation).ConfigureAwait(false);
            }

            List<T> rows = [];
            while (await reader.ReadAsync(cancellation).ConfigureAwait(false))
            {
                rows.Add(read(reader.DbDataReader));
            }

            return rows;
        }
    }

    private string ToSql(RawCommand command, StoredColumn column)
    {
        string table = command.Name(column.Box.Table) + (WithHistory ? Dialect.WithHistory(column.Box.Table) : "");
        string select = $"SELECT {Values} FROM {table} cb2_row WHERE ({Condition})";
        if (column.Chosen is not { } chosen)
        {
            return $"{select} {Ending}";
        }

        Array.ForEach(chosen.Parameters, command.Add);
        IEnumerable<string> parts = column.Key.Select((_, i) => $"part{i}");
        IEnumerable<string> matches = column.Key.Select((part, i) => $"part{i} = cb2_row.{command.Name(part)}");
        return $"WITH cb2_chosen ({string.Join(", ", parts)}) AS (\n{chosen.Sql}\n)\n"
            + $"{select} AND EXISTS (SELECT 1 FROM cb2_chosen WHERE {string.Join(" AND ", matches)}) {Ending}";
    }
}
