using ChaCha20BLAKE2;
using ChaCha20BLAKE2.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore.Metadata.Builders;

namespace Microsoft.EntityFrameworkCore;

/// <summary>Marks properties as encrypted, in OnModelCreating.</summary>
public static class EncryptedPropertyExtensions
{
    /// <summary>
    /// Stores a string, a byte array, or a value with a conversion to one of them, as a key ring's box.
    /// </summary>
    /// <remarks>
    /// A maximum length grows to fit the box, and a collation is dropped. The model is refused, with the reason, if the
    /// property is a key, a foreign key, an index, a discriminator or a concurrency token; has a default or computed
    /// value, HasData, or a conversion that handles null; shares its column, has a column type that is not binary, is
    /// inside a JSON column, or is in a table with no primary key; has a lookup or a binding and is saved by a stored
    /// procedure; or has a binding and is a shadow or indexer property.
    /// </remarks>
    /// <param name="property">The property.</param>
    /// <param name="purpose">
    /// A name such as "email", from which the column's keys are derived. Stored values open only under the same name.
    /// </param>
    /// <param name="bindToRow">
    /// Makes a value open only beside its row's primary key, which must then be known before the row is saved. Where
    /// the database generates it, save the row with null and then set the value. The key must be made of integers,
    /// Guids, or strings or byte arrays of no fixed length. A string must be spelled as it is stored, even under a
    /// collation that ignores case. ExecuteUpdate refuses to change such a key.
    /// </param>
    /// <exception cref="InvalidOperationException">UseEncryption was not called.</exception>
    public static PropertyBuilder<T> IsEncrypted<T>(
        this PropertyBuilder<T> property, string purpose, bool bindToRow = false)
    {
        ArgumentNullException.ThrowIfNull(property);
        Mark(property.Metadata, purpose, bindToRow);
        return property;
    }

    /// <summary>Stores a property of a complex type as a key ring's box.</summary>
    /// <param name="property">The property.</param>
    /// <param name="purpose">A name such as "street". Stored values open only under the same name.</param>
    /// <exception cref="InvalidOperationException">UseEncryption was not called.</exception>
    public static ComplexTypePropertyBuilder<T> IsEncrypted<T>(
        this ComplexTypePropertyBuilder<T> property, string purpose)
    {
        ArgumentNullException.ThrowIfNull(property);
        Mark(property.Metadata, purpose, bindToRow: false);
        return property;
    }

    /// <summary>
    /// Keeps a digest of an encrypted property in an indexed shadow property, named as it is with Lookup added. Queries
    /// then use that for ==, != and Contains of a list. Digests show which values are equal.
    /// </summary>
    /// <remarks>
    /// Values are equal if their converted forms are, but a decimal's trailing zeros and a DateTimeOffset's offset do
    /// not count. The shadow property can be part of other indexes, but can be no key or concurrency token.
    /// </remarks>
    /// <param name="property">A property after IsEncrypted.</param>
    /// <param name="unique">Whether the index is unique.</param>
    /// <param name="normalize">
    /// Gives one form to values that count as equal, such as lower case. It never gets null, and the value is stored
    /// as it was given.
    /// </param>
    public static PropertyBuilder<T> HasLookup<T>(
        this PropertyBuilder<T> property, bool unique = false, Func<T, T>? normalize = null)
    {
        ArgumentNullException.ThrowIfNull(property);
        IMutableProperty source = property.Metadata;
        if (ColumnSettings.Of(source) is not { } settings)
        {
            throw new InvalidOperationException(
                $"Call IsEncrypted on {ColumnSettings.NameOf(source)} before HasLookup.");
        }

        var entity = (IMutableEntityType)source.DeclaringType;
        string name = $"{source.Name}Lookup";
        IMutableProperty lookup = entity.FindProperty(name) ?? entity.AddProperty(name, typeof(byte[]));
        if (!lookup.IsShadowProperty() || lookup.ClrType != typeof(byte[]))
        {
            throw new InvalidOperationException(
                $"The lookup of {ColumnSettings.NameOf(source)} needs the name {name}, which the entity already uses.");
        }

        // The column is nullable even beside a required one, so that a migration can add it to a table with rows.
        lookup.SetMaxLength(LookupKey.DigestSize);

        // The entity's own FindIndex and AddIndex have other parameters in EF Core 11 than in 10.
        IConventionIndexBuilder index =
            ((IConventionEntityType)entity).Builder.HasIndex([name], fromDataAnnotation: true)!;
        ((IMutableIndex)index.Metadata).IsUnique = unique;
        source[ColumnSettings.Annotation] =
            settings with { LookupName = name, Normalize = normalize is null ? null : value => normalize((T)value) };
        return property;
    }

    private static void Mark(IMutableProperty property, string purpose, bool bindToRow)
    {
        ArgumentException.ThrowIfNullOrEmpty(purpose);
        if (!EncryptionConvention.Serves(property.DeclaringType.Model))
        {
            throw new InvalidOperationException(
                $"{ColumnSettings.NameOf(property)} is encrypted, but the context has no key ring. "
                + ProviderRules.Advice);
        }

        property[ColumnSettings.Annotation] = ColumnSettings.Of(property) is { } earlier
            ? earlier with { Purpose = purpose, IsBound = bindToRow }
            : new ColumnSettings(purpose, bindToRow);
    }
}
