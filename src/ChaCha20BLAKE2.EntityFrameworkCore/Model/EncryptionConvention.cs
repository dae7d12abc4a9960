using Microsoft.EntityFrameworkCore.Diagnostics;
using Microsoft.EntityFrameworkCore.Metadata.Builders;
using Microsoft.EntityFrameworkCore.Metadata.Conventions;
using Microsoft.EntityFrameworkCore.Metadata.Conventions.Infrastructure;
using Microsoft.EntityFrameworkCore.Storage;
using Microsoft.EntityFrameworkCore.Storage.ValueConversion;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Gives each encrypted property its converter, once all else about the model has been said.</summary>
internal sealed class EncryptionConvention(
    IValueConverterSelector converters,
    IRelationalTypeMappingSource mappings,
    IDiagnosticsLogger<DbLoggerCategory.Model.Validation> logger)
    : IConventionSetPlugin, IModelInitializedConvention, IModelFinalizingConvention, IModelFinalizedConvention
{
    private const string Active = "ChaCha20BLAKE2:Active";

    private readonly List<IMutableProperty> _encrypted = [];

    /// <summary>Whether this convention will finish a model that is being built.</summary>
    public static bool Serves(IReadOnlyModel model) => model[Active] is true;

    public ConventionSet ModifyConventions(ConventionSet conventionSet)
    {
        conventionSet.Add(this);
        return conventionSet;
    }

    public void ProcessModelInitialized(
        IConventionModelBuilder modelBuilder, IConventionContext<IConventionModelBuilder> context) =>
        modelBuilder.HasAnnotation(Active, true);

    public void ProcessModelFinalizing(
        IConventionModelBuilder modelBuilder, IConventionContext<IConventionModelBuilder> context)
    {
        var model = (IMutableModel)modelBuilder.Metadata;
        model.RemoveAnnotation(Active);
        IMutableProperty[] properties = [.. model.GetEntityTypes().SelectMany(DeclaredIn)];
        var rules = new ColumnRules(properties, mappings);
        var warnings = new ModelWarnings(logger);
        foreach (IMutableProperty property in properties)
        {
            if (ColumnSettings.Of(property) is { } settings)
            {
                property.RemoveAnnotation(ColumnSettings.Annotation);
                warnings.Check(property, settings);
                Encrypt(property, settings, rules);
                _encrypted.Add(property);
            }
        }
    }

    /// <summary>A context's own conventions run after this one, and one that sets converters could undo it.</summary>
    public IModel ProcessModelFinalized(IModel model)
    {
        if (_encrypted.Find(property => EncryptedColumn.Of(property) is null) is { } bare)
        {
            throw new InvalidOperationException(
                $"{ColumnSettings.NameOf(bare)} cannot be encrypted: a convention replaces its conversion. "
                + "Set that in OnModelCreating, or leave the property out of the convention.");
        }

        return model;
    }

    private static IEnumerable<IMutableProperty> DeclaredIn(IMutableTypeBase type) => type.GetDeclaredProperties()
        .Concat(type.GetDeclaredComplexProperties().SelectMany(complex => DeclaredIn(complex.ComplexType)));

    private void Encrypt(IMutableProperty property, ColumnSettings settings, ColumnRules rules)
    {
        string name = ColumnSettings.NameOf(property);
        Type type = Nullable.GetUnderlyingType(property.ClrType) ?? property.ClrType;
        ValueConverter? conversion = property.GetValueConverter() ?? BuiltIn(type, property.GetProviderClrType());
        if (rules.FindFault(property, settings, conversion) is { } fault)
        {
            throw new InvalidOperationException($"{name} cannot be encrypted: {fault}");
        }

        bool isText = (conversion?.ProviderClrType ?? type) == typeof(string);
        var column = new EncryptedColumn(name, settings, conversion, isText);
        property.SetProviderClrType(null);
        property.SetValueConverter(
            (ValueConverter)Activator.CreateInstance(typeof(BoxConverter<>).MakeGenericType(type), column)!);

        // These were meant for the value. One UTF-16 unit takes up to three bytes.
        property.RemoveAnnotation(RelationalAnnotationNames.Collation);
        property.SetIsFixedLength(null);
        if (property.GetMaxLength() is > 0 and int length)
        {
            long most = (length * (isText ? 3L : 1)) + KeyRingSealer.Overhead;
            property.SetMaxLength(most <= int.MaxValue ? (int)most : null);
        }
    }

    private ValueConverter? BuiltIn(Type from, Type? to) => to is null || to == from
        ? null
        : converters.Select(from, to).Select(found => found.Create()).FirstOrDefault();
}
