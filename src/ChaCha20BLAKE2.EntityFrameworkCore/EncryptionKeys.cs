using Microsoft.EntityFrameworkCore.Query;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>What a context's function gave for one query, save or call. Nothing keeps it for longer.</summary>
internal sealed class EncryptionKeys(KeyRing? ring, LookupKey? lookup)
{
    private const string Parameter = "cb2_keys";

    public IReadOnlyList<string> KeyIds => ring?.KeyIds ?? [];

    public static EncryptionKeys Of(DbContext context)
    {
        (KeyRing ring, LookupKey? lookup) = EncryptionExtension.Of(context).KeysOf(context);
        return new EncryptionKeys(ring, lookup);
    }

    /// <summary>They are kept among the query's parameters, where no SQL names them.</summary>
    public static EncryptionKeys Of(QueryContext query)
    {
        if (!query.Parameters.TryGetValue(Parameter, out object? keys))
        {
            keys = Of(query.Context);
            query.Parameters[Parameter] = keys;
        }

        return (EncryptionKeys)keys!;
    }

    public KeyRing RingFor(EncryptedColumn column)
    {
        if (ring is null)
        {
            throw new InvalidOperationException(
                $"{column.Name} needs a key ring, but the function of UseEncryption gave null.");
        }

        return ring;
    }

    public LookupKey LookupFor(EncryptedColumn column)
    {
        if (lookup is null)
        {
            throw new InvalidOperationException(
                $"{column.Name} has a lookup, which needs a LookupKey. Pass one to UseEncryption.");
        }

        return lookup;
    }
}
