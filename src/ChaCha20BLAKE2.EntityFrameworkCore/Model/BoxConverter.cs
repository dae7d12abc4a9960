using Microsoft.EntityFrameworkCore.Storage.ValueConversion;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

internal interface IBoxConverter
{
    EncryptedColumn Column { get; }
}

/// <summary>
/// Makes a column binary, and is the only mark of an encrypted property in a finished model. A converter is given no
/// context, so it has no key: saves and queries are rewritten to go round it, and whatever still calls it is refused.
/// </summary>
internal sealed class BoxConverter<T>(EncryptedColumn column)
    : ValueConverter<T, byte[]>(
        value => Keyless.ToProvider(column, value!),
        box => (T)Keyless.FromProvider(column, box)),
    IBoxConverter
{
    public EncryptedColumn Column => column;
}

/// <summary>What a <see cref="BoxConverter{T}"/> does when it is called.</summary>
internal static class Keyless
{
    [ThreadStatic]
    private static bool t_comparing;

    /// <summary>Runs synchronous code of EF Core's that converts values only to compare them.</summary>
    public static TResult Comparing<TState, TResult>(TState state, Func<TState, TResult> run)
    {
        t_comparing = true;
        try
        {
            return run(state);
        }
        finally
        {
            t_comparing = false;
        }
    }

    public static byte[] ToProvider(EncryptedColumn column, object value)
    {
        if (!t_comparing)
        {
            throw Refusal(column);
        }

        return column.BytesOf(value);
    }

    /// <summary><see cref="OpeningRewriter"/> replaces this call, and takes its arguments.</summary>
    public static object FromProvider(EncryptedColumn column, byte[] _) => throw Refusal(column);

    private static InvalidOperationException Refusal(EncryptedColumn column) => new(
        $"{column.Name} is encrypted, and only EF Core's own queries and SaveChanges are given its keys. "
        + "Code that goes past them must seal and open with the key ring itself.");
}
