using Microsoft.EntityFrameworkCore.Storage;
using Microsoft.EntityFrameworkCore.Storage.ValueConversion;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>What a model must not ask of an encrypted property, because it would fail silently or lose data.</summary>
internal sealed class ColumnRules(IReadOnlyList<IMutableProperty> allProperties, IRelationalTypeMappingSource mappings)
{
    private readonly ILookup<(StoreObjectIdentifier, string?), IMutableProperty> _byColumn = allProperties
        .SelectMany(property => ColumnsOf(property).Select(column => (column, property)))
        .ToLookup(pair => pair.column, pair => pair.property);

    /// <summary>The reason why the property cannot be encrypted, or null.</summary>
    public string? FindFault(IMutableProperty property, ColumnSettings settings, ValueConverter? conversion) =>
        FaultOfType(property, conversion)
        ?? FaultOfColumnType(property)
        ?? FaultOfUse(property)
        ?? (settings.LookupName is not null || settings.IsBound ? FaultOfSaving(property) : null)
        ?? (settings.LookupName is null ? null : FaultOfLookup(property, settings.LookupName))
        ?? (settings.IsBound ? FaultOfBinding(property) : null)
        ?? FaultOfTable(property);

    private static IEnumerable<StoreObjectIdentifier> TablesOf(IReadOnlyProperty property) =>
        property.GetMappedStoreObjects(StoreObjectType.Table);

    private static IEnumerable<(StoreObjectIdentifier, string?)> ColumnsOf(IReadOnlyProperty property) =>
        TablesOf(property).Select(table => (table, property.GetColumnName(table)));

    private static string? FaultOfType(IMutableProperty property, ValueConverter? conversion)
    {
        Type stored = conversion?.ProviderClrType ?? property.ClrType;
        if (stored != typeof(string) && stored != typeof(byte[]))
        {
            return "it is neither a string nor a byte array. Add a conversion, such as HasConversion<string>().";
        }

        return conversion is { ConvertsNulls: true } ? "its conversion handles null, and NULL must stay NULL." : null;
    }

    private static string? FaultOfTable(IMutableProperty property) =>
        property.DeclaringType.ContainingEntityType.FindPrimaryKey() is null && TablesOf(property).Any()
            ? "a table without a primary key could never be resealed. If it is only read, map it with ToView."
            : null;

    private static string? FaultOfSaving(IMutableProperty property) =>
        property.GetMappedStoreObjects(StoreObjectType.InsertStoredProcedure).Any()
        || property.GetMappedStoreObjects(StoreObjectType.UpdateStoredProcedure).Any()
            ? "a value that a stored procedure saves can have no lookup, and cannot be bound to its row."
            : null;

    private string? FaultOfBinding(IMutableProperty property)
    {
        if (property.IsShadowProperty() || property.IsIndexerProperty())
        {
            return "only a property or a field of the entity's class can be bound to its row.";
        }

        IMutableKey? key = ((IMutableEntityType)property.DeclaringType).FindPrimaryKey();
        return key is not null && key.Properties.All(part => RowKey.CanHold(part) && !IsPadded(part))
            ? null
            : "binding it to its row needs a primary key of integers, Guids, or strings or bytes of no fixed length.";
    }

    private bool IsPadded(IMutableProperty property) => property.IsFixedLength() == true
        || (property[RelationalAnnotationNames.ColumnType] is string type
            && mappings.FindMapping(type) is { IsFixedLength: true });

    private string? FaultOfColumnType(IMutableProperty property) =>
        property[RelationalAnnotationNames.ColumnType] is string type
        && mappings.FindMapping(type)?.ClrType != typeof(byte[])
            ? $"a box is binary, and its column's type is {type}. Leave the type out."
            : null;

    private string? FaultOfUse(IMutableProperty property)
    {
        if (property.IsKey() || property.IsForeignKey() || property.IsIndex() || property.IsConcurrencyToken
            || property.DeclaringType.FindDiscriminatorProperty() == property)
        {
            return "equal values give different boxes, so it can be no key, foreign key, index, discriminator or "
                + "concurrency token. HasLookup gives it an index.";
        }

        if (property.TryGetDefaultValue(out _) || property.GetDefaultValueSql() is not null
            || property.GetComputedColumnSql() is not null)
        {
            return "the database cannot seal its default or computed value. Set the value in the entity's class.";
        }

        if (property.DeclaringType is IMutableEntityType entity
            && entity.GetDerivedTypesInclusive().SelectMany(type => type.GetSeedData())
                .Any(row => row.TryGetValue(property.Name, out object? seed) && seed is not null))
        {
            return "HasData would put its boxes into migrations. Seed it with UseSeeding.";
        }

        if (property.DeclaringType.IsMappedToJson())
        {
            return "it is inside a JSON column. Convert the whole object to a string, and encrypt that.";
        }

        return SharesAColumn(property) ? "it shares its column with another property." : null;
    }

    private string? FaultOfLookup(IMutableProperty property, string lookupName)
    {
        IMutableProperty? lookup = property.DeclaringType.FindProperty(lookupName);
        if (lookup is null || SharesAColumn(lookup) || !TablesOf(lookup).SequenceEqual(TablesOf(property)))
        {
            return $"{lookupName} must have a column of its own in the same table.";
        }

        return lookup.IsKey() || lookup.IsForeignKey() || lookup.IsConcurrencyToken
            ? $"{lookupName} only follows its value, so it can be no key, foreign key or concurrency token."
            : null;
    }

    private bool SharesAColumn(IMutableProperty property) =>
        ColumnsOf(property).Any(column => _byColumn[column].Any(other => other != property));
}
