using ChaCha20BLAKE2;
using Microsoft.Extensions.Primitives;

namespace EncryptedCustomers;

/// <summary>The keys in the configuration, read again whenever that changes.</summary>
internal sealed class KeyStore
{
    private readonly IConfiguration _settings;

    // A request may still be using keys that were replaced, so they are not disposed. The collector wipes them.
    private volatile Keys _keys;

    /// <exception cref="FormatException">A key is missing or is no key.</exception>
    public KeyStore(IConfiguration configuration)
    {
        _settings = configuration.GetSection("Encryption");
        _keys = Read();
        ChangeToken.OnChange(configuration.GetReloadToken, Reload);
    }

    public bool Has(string tenant) => _keys.Tenants.ContainsKey(tenant);

    /// <summary>For a tenant that has just gone this gives no ring, and the query that asked fails.</summary>
    public (KeyRing Ring, LookupKey? Lookup) Of(string? tenant) =>
        tenant is null ? (_keys.Service, null) : _keys.Tenants.GetValueOrDefault(tenant);

    private static T Parse<T>(IConfigurationSection setting, Func<string, T> parse)
    {
        try
        {
            return parse(setting.Value ?? "");
        }
        catch (FormatException e)
        {
            throw new FormatException($"{setting.Path}: {e.Message}", e);
        }
    }

    private void Reload()
    {
        try
        {
            _keys = Read();
        }
        catch (FormatException e)
        {
            Console.Error.WriteLine($"The keys stay as they were. {e.Message}");
        }
    }

    private Keys Read() => new(
        Parse(_settings.GetSection("Ring"), KeyRing.Parse),
        _settings.GetSection("Tenants").GetChildren().ToDictionary(
            tenant => tenant.Key,
            tenant => (
                Parse(tenant.GetSection("Ring"), KeyRing.Parse),
                Parse<LookupKey?>(tenant.GetSection("LookupKey"), LookupKey.Parse))));

    private sealed record Keys(KeyRing Service, Dictionary<string, (KeyRing, LookupKey?)> Tenants);
}
