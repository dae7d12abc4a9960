using Microsoft.EntityFrameworkCore.Diagnostics;
using Microsoft.Extensions.Logging;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// What a model may ask for, but probably did not mean. These go through EF Core's log, so LogTo shows them and
/// ConfigureWarnings can ignore them or make them errors.
/// </summary>
internal sealed class ModelWarnings(IDiagnosticsLogger<DbLoggerCategory.Model.Validation> logger)
{
    // EF Core and its providers number their events from 10,000 to 39,999.
    private static readonly EventId CollationIgnored = Event(62001, nameof(CollationIgnored));
    private static readonly EventId PurposeShared = Event(62002, nameof(PurposeShared));

    private readonly Dictionary<string, string> _boundByPurpose = [];

    public void Check(IReadOnlyProperty property, ColumnSettings settings)
    {
        string name = ColumnSettings.NameOf(property);
        object? collation = property[RelationalAnnotationNames.Collation];
        if (settings.Normalize is null && property.ClrType == typeof(string))
        {
            collation ??= property.DeclaringType.Model[RelationalAnnotationNames.Collation];
        }

        if (settings.LookupName is not null && collation is not null)
        {
            Warn(
                CollationIgnored,
                $"{name} is encrypted, so the collation {collation} does not apply, and its lookup is exact. "
                + "To ignore case, pass HasLookup a function as normalize.");
        }

        if (settings.IsBound && !_boundByPurpose.TryAdd(settings.Purpose, name))
        {
            Warn(
                PurposeShared,
                $"{_boundByPurpose[settings.Purpose]} and {name} are bound to their rows under one purpose, so a box "
                + "that is copied from one to the other opens where the primary keys are equal. "
                + "Give each new column a purpose of its own.");
        }
    }

    private static EventId Event(int id, string name) => new(id, $"{DbLoggerCategory.Model.Validation.Name}.{name}");

    private void Warn(EventId id, string text)
    {
        var definition = new EventDefinition<string>(
            logger.Options,
            id,
            LogLevel.Warning,
            $"{id.Id}",
            level => LoggerMessage.Define<string>(level, id, "{Text}"));
        if (logger.ShouldLog(definition))
        {
            definition.Log(logger, text);
        }

        if (logger.NeedsEventData(definition, out bool toDiagnosticSource, out bool toLogTo))
        {
            var data = new EventData(definition, (_, _) => text);
            logger.DispatchEventData(definition, data, toDiagnosticSource, toLogTo);
        }
    }
}
