using System.Collections.Concurrent;
using System.Reflection;
using Microsoft.EntityFrameworkCore.Infrastructure;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>The database providers that encrypted columns can work with.</summary>
internal static class ProviderRules
{
    /// <summary>The same, whether UseEncryption is missing, too soon, or after UseInMemoryDatabase.</summary>
    public const string Advice =
        "Call UseEncryption after choosing a relational database, as with UseSqlite or UseNpgsql. EF Core's InMemory "
        + "provider is not one: in a unit test, give UseSqlite an open connection to \"Data Source=:memory:\".";

    private static readonly AssemblyName Running = typeof(RelationalOptionsExtension).Assembly.GetName();
    private static readonly ConcurrentDictionary<Assembly, int?> BuiltFor = new();

    public static void Check(DbContextOptions options)
    {
        if (options.Extensions.OfType<RelationalOptionsExtension>().FirstOrDefault() is not { } extension)
        {
            throw new InvalidOperationException(Advice);
        }

        // NuGet lets this package raise EF Core above an older provider, which then fails on a missing method.
        Assembly provider = extension.GetType().Assembly;
        int? version = BuiltFor.GetOrAdd(provider, VersionOfEfCoreIn);
        if (version < Running.Version!.Major)
        {
            throw new InvalidOperationException(
                $"{provider.GetName().Name} is made for EF Core {version}, but the program runs EF Core "
                + $"{Running.Version.Major}. Update the provider's package. Encrypted columns need EF Core 10 or 11.");
        }
    }

    private static int? VersionOfEfCoreIn(Assembly provider) =>
        Array.Find(provider.GetReferencedAssemblies(), name => name.Name == Running.Name)?.Version?.Major;
}
