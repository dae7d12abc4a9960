using System.Data.Common;
using Microsoft.EntityFrameworkCore.Storage;
using Microsoft.EntityFrameworkCore.Update;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// The command that saves one row. It seals each value, and writes a digest exactly when it writes its box. It runs
/// after every interceptor, so none can change a value behind its back.
/// </summary>
internal sealed class SealingCommand(
    IModificationCommand inner, ModificationCommandParameters parameters, RelationalTypeMapping bytesMapping)
    : IModificationCommand
{
    private EncryptionKeys? _keys;

    public ITable? Table => inner.Table;

    public IStoreStoredProcedure? StoreStoredProcedure => inner.StoreStoredProcedure;

    public string TableName => inner.TableName;

    public string? Schema => inner.Schema;

    // Where one entity replaces another in a row, EF Core converts their values to see which differ.
    public IReadOnlyList<IColumnModification> ColumnModifications =>
        field ??= [.. Keyless.Comparing(inner, command => command.ColumnModifications).SelectMany(Rewrite)];

    public IReadOnlyList<IUpdateEntry> Entries => inner.Entries;

    public EntityState EntityState => inner.EntityState;

    public IColumnBase? RowsAffectedColumn => inner.RowsAffectedColumn;

    public void AddEntry(IUpdateEntry entry, bool mainEntry)
    {
        // EF Core orders its commands by the entries' values, so that one row frees a digest before another takes it.
        foreach (IProperty property in entry.EntityType.GetProperties())
        {
            if (EncryptedColumn.Of(property) is { LookupName: { } lookup } column
                && (entry.EntityState == EntityState.Added || entry.IsModified(property)))
            {
                entry.ToEntityEntry().Property(lookup).CurrentValue =
                    column.Digest(KeysOf(entry), entry.GetCurrentValue(property));
            }
        }

        inner.AddEntry(entry, mainEntry);
    }

    public void PropagateResults(RelationalDataReader relationalReader) => inner.PropagateResults(relationalReader);

    public void PropagateOutputParameters(DbParameterCollection parameterCollection, int baseParameterIndex) =>
        inner.PropagateOutputParameters(parameterCollection, baseParameterIndex);

    private static byte[] RowOf(IUpdateEntry entry, IProperty property, EncryptedColumn column)
    {
        var row = new RowKey(property);
        if (row.Parts.Any(part => entry.HasTemporaryValue(part) || entry.IsStoreGenerated(part)))
        {
            throw new InvalidOperationException(
                $"{column.Name} is bound to its row, whose key the database has yet to generate. "
                + "Use a key that is known before saving, such as a Guid, or save the row with null first.");
        }

        return row.Encode([.. row.Parts.Select(entry.GetCurrentValue)])!;
    }

    private EncryptionKeys KeysOf(IUpdateEntry entry) => _keys ??= SaveKeys.Of(entry.Context);

    private IEnumerable<IColumnModification> Rewrite(IColumnModification change)
    {
        if (EncryptedColumn.OwnerOfLookup(change.Property) is not null)
        {
            yield break;
        }

        if (!change.IsWrite || change.Property is not { } property || EncryptedColumn.Of(property) is not { } column)
        {
            yield return change;
            yield break;
        }

        IUpdateEntry entry = change.Entry!;
        yield return Write(change.Column!, property, Seal(entry, property, column, change.Value));
        if (property.Lookup() is { } lookup)
        {
            yield return Write(lookup.ColumnIn(Table!), lookup, column.Digest(KeysOf(entry), change.Value));
        }
    }

    private byte[]? Seal(IUpdateEntry entry, IProperty property, EncryptedColumn column, object? value)
    {
        if (value is null)
        {
            return null;
        }

        byte[]? row = column.IsBound ? RowOf(entry, property, column) : null;
        EncryptionKeys keys = KeysOf(entry);
        try
        {
            return column.Seal(keys, value, row);
        }
        catch (Exception e) when (e is ArgumentException or InvalidOperationException)
        {
            // EF Core reports a failed converter in this way.
            throw new DbUpdateException(e.Message, e, [entry]);
        }
    }

    private ColumnModification Write(IColumnBase column, IProperty property, byte[]? bytes) => new(
        new ColumnModificationParameters(
            column.Name,
            originalValue: null,
            bytes,
            property,
            column.StoreType,
            bytesMapping,
            read: false,
            write: true,
            key: false,
            condition: false,
            parameters.SensitiveLoggingEnabled,
            column.IsNullable)
        {
            Column = column,
            GenerateParameterName = parameters.GenerateParameterName,
        });
}
