namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Where the SQL of the maintenance calls differs between databases.</summary>
internal sealed record Dialect
{
    private static readonly Dictionary<string, Dialect> Known = new()
    {
        // It has one writer at a time, and so no deadlocks.
        ["Sqlite"] = new() { HasLimit = true, WritesInBatches = true },
        ["Npgsql"] = new() { WritesInBatches = true, SkipsLockedRows = true, HasRowSecurity = true },
        ["SqlServer"] = new() { WritesInBatches = true, BeforeBatch = "SET DEADLOCK_PRIORITY LOW;\n" },
        ["MySql"] = new() { HasLimit = true },
    };

    /// <summary>Whether one transaction can write many rows without making another writer lose a deadlock.</summary>
    public bool WritesInBatches { get; private init; }

    public bool SkipsLockedRows { get; private init; }

    public string BeforeBatch { get; private init; } = "";

    /// <summary>Whether it has PostgreSQL's setting row_security.</summary>
    public bool HasRowSecurity { get; private init; }

    private bool HasLimit { get; init; }

    public static Dialect Of(DbContext context) =>
        Known.FirstOrDefault(pair => context.Database.ProviderName!.Contains(
            pair.Key, StringComparison.OrdinalIgnoreCase)).Value ?? new();

    /// <summary>What follows a table's name to take in its history, if SQL Server keeps one.</summary>
    public static string WithHistory(ITable table) => table.EntityTypeMappings
        .Any(mapping => mapping.TypeBase.ContainingEntityType.GetRootType()["SqlServer:IsTemporal"] is true)
            ? " FOR SYSTEM_TIME ALL"
            : "";

    public string Limit(int rows) => HasLimit ? $"LIMIT {rows}" : $"OFFSET 0 ROWS FETCH NEXT {rows} ROWS ONLY";
}
