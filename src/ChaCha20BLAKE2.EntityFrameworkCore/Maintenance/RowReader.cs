using System.Data.Common;
using Microsoft.EntityFrameworkCore.Storage;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Reads the rows of one column, a batch at a time and in the order of their keys.</summary>
internal sealed class RowReader
{
    private readonly Job _job;
    private readonly StoredColumn _column;
    private readonly int _batchSize;
    private readonly RowKey? _row;

    /// <summary>A missing key is reported here, so that it does not pass for a fault of each row.</summary>
    public RowReader(Job job, StoredColumn column, int batchSize)
    {
        job.Keys.RingFor(column.Encryption);
        if (column.Lookup is not null)
        {
            job.Keys.LookupFor(column.Encryption);
        }

        _job = job;
        _column = column;
        _batchSize = batchSize;
        _row = column.Encryption.IsBound ? new RowKey(column.Property) : null;
    }

    /// <summary>Those with a box or a digest.</summary>
    public IAsyncEnumerable<List<StoredRow>> All() => Where(command =>
        string.Join(" OR ", Stored().Select(stored => $"{command.Name(stored)} IS NOT NULL")));

    public IAsyncEnumerable<List<StoredRow>> WithoutDigest() => Where(LacksDigest);

    /// <summary>Those with a box that is not under the first key, or has no digest.</summary>
    public IAsyncEnumerable<List<StoredRow>> Stale()
    {
        // Databases order bytes as a dictionary does, so the boxes of one key lie between two values.
        byte[] least = _job.Keys.RingFor(_column.Encryption).GetBoxPrefix();
        byte[] most = [.. least, .. Enumerable.Repeat(byte.MaxValue, KeyRingSealer.Overhead)];
        IColumn box = _column.Box;
        return Where(command =>
            $"{command.Name(box)} NOT BETWEEN {command.Parameter(box, least)} AND {command.Parameter(box, most)}"
            + (_column.Lookup is null ? "" : $" OR ({LacksDigest(command)})"));
    }

    private static object? ValueOf(RelationalTypeMapping mapping, DbDataReader reader, int ordinal)
    {
        object? stored = mapping.GetDataReaderMethod().Invoke(reader, [ordinal]);
        return mapping.Converter is null ? stored : mapping.Converter.ConvertFromProvider(stored);
    }

    private static byte[]? BytesAt(DbDataReader reader, int ordinal) =>
        ordinal == reader.FieldCount || reader.IsDBNull(ordinal) ? null : reader.GetFieldValue<byte[]>(ordinal);

    private string LacksDigest(RawCommand command) =>
        $"{command.Name(_column.Box)} IS NOT NULL AND {command.Name(_column.Lookup!)} IS NULL";

    private IColumn[] Stored() => _column.Lookup is { } lookup ? [_column.Box, lookup] : [_column.Box];

    private async IAsyncEnumerable<List<StoredRow>> Where(Func<RawCommand, string> condition)
    {
        List<StoredRow> batch = [];
        do
        {
            StoredRow? last = batch.LastOrDefault();
            batch = await ColumnQuery.ReadAsync(_job, _column, command => Query(command, condition, last), Read)
                .ConfigureAwait(false);
            yield return batch;
        }
        while (batch.Count == _batchSize);
    }

    private ColumnQuery Query(RawCommand command, Func<RawCommand, string> condition, StoredRow? last) => new(
        string.Join(", ", _column.Key.Concat(Stored()).Select(command.Name)),
        last is null ? condition(command) : $"({condition(command)}) AND {After(command, last.Key, 0)}",
        $"ORDER BY {string.Join(", ", _column.Key.Select(command.Name))} {_job.Dialect.Limit(_batchSize)}");

    // The leading >= lets the database seek in the primary key's index.
    private string After(RawCommand command, object[] last, int part)
    {
        string name = command.Name(_column.Key[part]), value = command.Parameter(_column.Key[part], last[part]);
        return part == last.Length - 1
            ? $"{name} > {value}"
            : $"{name} >= {value} AND ({name} > {value} OR {After(command, last, part + 1)})";
    }

    private StoredRow Read(DbDataReader reader) => new(
        [.. Enumerable.Range(0, _column.Key.Count).Select(reader.GetValue)],
        _row?.Encode([.. _row.Parts.Select((part, i) => ValueOf(part.GetRelationalTypeMapping(), reader, i))]),
        BytesAt(reader, _column.Key.Count),
        BytesAt(reader, _column.Key.Count + 1));
}
