// Times encrypted columns beside plain ones: on SQLite, or on the PostgreSQL that POSTGRES_CONNECTION names.
using System.Globalization;
using ChaCha20BLAKE2.EntityFrameworkCore.Benchmarks;

CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
switch (args)
{
    case ["sealer"]:
        SealerCost.Print(calls: 2000, rounds: 200);
        return 0;
    case ["columns"]:
        ColumnCost.Print(rows: 100_000, rounds: 10);
        return 0;
    case ["tenants"]:
        TenantCost.Print(tenants: 1000, rounds: 50);
        return 0;
    case ["maintenance"]:
        await MaintenanceCost.PrintAsync(10_000, 100_000, 1_000_000);
        return 0;
    case ["smoke"]:
        SealerCost.Print(calls: 10, rounds: 1);
        ColumnCost.Print(rows: 600, rounds: 1);
        TenantCost.Print(tenants: 10, rounds: 1);
        await MaintenanceCost.PrintAsync(600);
        return 0;
    default:
        Console.Error.WriteLine("Give one of: sealer, columns, tenants, maintenance, smoke.");
        return 2;
}
