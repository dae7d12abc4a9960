using System.Globalization;
using System.Security.Cryptography;
using System.Text;
using System.Text.Unicode;
using Microsoft.EntityFrameworkCore.Storage;
using Microsoft.EntityFrameworkCore.Storage.ValueConversion;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Turns the values of one property into boxes and digests, and boxes into values. It holds no key.</summary>
/// <param name="name">The property, as messages name it.</param>
/// <param name="settings">Its purpose, and its options.</param>
/// <param name="conversion">The user's conversion to a string or a byte array, if the property needs one.</param>
/// <param name="isText">Whether the value, after that conversion, is a string.</param>
internal sealed class EncryptedColumn(string name, ColumnSettings settings, ValueConverter? conversion, bool isText)
{
    private const int MostOnStack = 1024;

    public string Name => name;

    public bool IsBound => settings.IsBound;

    public string? LookupName => settings.LookupName;

    public static EncryptedColumn? Of(IReadOnlyProperty? property) =>
        (property?.GetValueConverter() as IBoxConverter)?.Column;

    public static EncryptedColumn? Of(CoreTypeMapping? mapping) => (mapping?.Converter as IBoxConverter)?.Column;

    public static IEnumerable<EncryptedColumn> AllOf(ITableBase table) => table.Columns
        .SelectMany(column => column.PropertyMappings, (_, mapping) => Of(mapping.Property)).OfType<EncryptedColumn>();

    /// <summary>The encrypted property whose digest this property holds, or null.</summary>
    public static IProperty? OwnerOfLookup(IProperty? lookup) => lookup?.ClrType == typeof(byte[])
        ? lookup.DeclaringType.GetProperties().FirstOrDefault(other => Of(other)?.LookupName == lookup.Name)
        : null;

    public KeyRingSealer SealerOf(EncryptionKeys keys) => keys.RingFor(this).For(settings.Purpose);

    public byte[]? Seal(EncryptionKeys keys, object? value, byte[]? row) =>
        value is null ? null : WithBytes(value, bytes => SealerOf(keys).Seal(bytes, row));

    public object? Open(EncryptionKeys keys, byte[]? box, byte[]? row)
    {
        if (box is null)
        {
            return null;
        }

        if (IsBound && row is null)
        {
            throw new InvalidOperationException($"{name} is bound to its row, which is not known here.");
        }

        try
        {
            object stored = isText ? OpenText(SealerOf(keys), box, row) : SealerOf(keys).Open(box, row);
            return conversion is null ? stored : Run(conversion.ConvertFromProvider, stored, "conversion");
        }
        catch (CryptographicException e)
        {
            string hint = IsBound ? " It opens only in the row that it was written to." : "";
            throw new CryptographicException($"{name} cannot be read. {e.Message}{hint}", e);
        }
    }

    public byte[]? Digest(EncryptionKeys keys, object? value)
    {
        if (value is null)
        {
            return null;
        }

        if (Run(settings.Normalize, value, "normalising") is not { } normal)
        {
            throw new InvalidOperationException($"The function that normalises {name} returned null.");
        }

        return WithBytes(Canonical(normal), bytes => keys.LookupFor(this).Digest(settings.Purpose, bytes));
    }

    /// <summary>What a value's box would hold. For a byte array, that is the caller's own array.</summary>
    public byte[] BytesOf(object value)
    {
        if (Run(conversion?.ConvertToProvider, value, "conversion") is not { } converted)
        {
            throw new InvalidOperationException($"The conversion of {name} turned a value into null.");
        }

        return isText ? Utf8Text.Encode((string)converted, name) : (byte[])converted;
    }

    /// <summary>Runs the user's code. A parser's exception quotes its input, so it is not passed on.</summary>
    public object? Run(Func<object, object?>? usersCode, object value, string step)
    {
        try
        {
            return usersCode is null ? value : usersCode(value);
        }
        catch (Exception e) when (e is not OutOfMemoryException)
        {
            throw new InvalidOperationException(
                $"{name}: its {step} threw {e.GetType().Name}, whose message could show the value.");
        }
    }

    /// <summary>C# takes 1.5 and 1.50 for equal, and one instant in two time zones, but their texts differ.</summary>
    private static object Canonical(object value) => value switch
    {
        decimal number => decimal.Parse(
            number.ToString("G29", CultureInfo.InvariantCulture), NumberStyles.Float, CultureInfo.InvariantCulture),
        DateTimeOffset time => time.ToUniversalTime(),
        _ => value,
    };

    private static string OpenText(KeyRingSealer sealer, byte[] box, byte[]? row)
    {
        int length = Math.Max(0, box.Length - KeyRingSealer.Overhead);
        Span<byte> bytes = length <= MostOnStack ? stackalloc byte[length] : new byte[length];
        try
        {
            sealer.OpenInto(bytes, box, row);
            if (!Utf8.IsValid(bytes))
            {
                throw new CryptographicException("Its box holds bytes that are not UTF-8.");
            }

            return Encoding.UTF8.GetString(bytes);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(bytes);
        }
    }

    private byte[] WithBytes(object value, Func<byte[], byte[]> use)
    {
        byte[] bytes = BytesOf(value);
        try
        {
            return use(bytes);
        }
        finally
        {
            if (isText)
            {
                CryptographicOperations.ZeroMemory(bytes);
            }
        }
    }
}
