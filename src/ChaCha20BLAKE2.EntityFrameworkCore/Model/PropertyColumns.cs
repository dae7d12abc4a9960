namespace ChaCha20BLAKE2.EntityFrameworkCore;

internal static class PropertyColumns
{
    /// <summary>A table's FindColumn does this too, but its parameter differs between EF Core 10 and 11.</summary>
    public static IColumn ColumnIn(this IProperty property, ITableBase table) =>
        (IColumn)table.Columns.First(column => column.PropertyMappings.Any(mapping => mapping.Property == property));

    /// <summary>The column for the digests of an encrypted property, if it has a lookup.</summary>
    public static IColumn? LookupColumnIn(this IProperty property, ITableBase table) =>
        property.Lookup()?.ColumnIn(table);

    public static IProperty? Lookup(this IProperty property) =>
        EncryptedColumn.Of(property)?.LookupName is { } name ? property.DeclaringType.FindProperty(name) : null;
}
