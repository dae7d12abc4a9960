namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>An encrypted property's column in one table, and the rows of it that a call works on.</summary>
/// <param name="Box">The column.</param>
/// <param name="Property">The property.</param>
/// <param name="Chosen">The rows that a query names, or null for all.</param>
internal sealed record StoredColumn(IColumn Box, IProperty Property, ChosenRows? Chosen)
{
    public EncryptedColumn Encryption { get; } = EncryptedColumn.Of(Property)!;

    public IColumn? Lookup { get; } = Property.LookupColumnIn(Box.Table);

    public IReadOnlyList<IColumn> Key { get; } =
    [
        .. Property.DeclaringType.ContainingEntityType.FindPrimaryKey()!.Properties
            .Select(part => part.ColumnIn(Box.Table)),
    ];

    public static IEnumerable<StoredColumn> AllOf(DbContext context) =>
        from table in context.Model.GetRelationalModel().Tables
        from column in table.Columns
        from property in column.PropertyMappings.Select(mapping => mapping.Property).Distinct()
        where EncryptedColumn.Of(property) is not null
        select new StoredColumn(column, property, Chosen: null);
}
