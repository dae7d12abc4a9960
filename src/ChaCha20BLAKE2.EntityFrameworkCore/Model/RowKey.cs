using System.Buffers.Binary;
using System.Globalization;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// A primary key as associated data: for each part its length, as a 32-bit little-endian integer, and its bytes.
/// This is a stored format, and the same on every database.
/// </summary>
internal sealed class RowKey(IReadOnlyProperty bound)
{
    private static readonly Type[] Types =
    [
        typeof(byte), typeof(short), typeof(int), typeof(long), typeof(sbyte), typeof(ushort), typeof(uint),
        typeof(ulong), typeof(Guid), typeof(string), typeof(byte[]),
    ];

    public IReadOnlyList<IProperty> Parts { get; } = ((IEntityType)bound.DeclaringType).FindPrimaryKey()!.Properties;

    /// <summary>Whether databases keep its type exactly. They may round a time, or a decimal.</summary>
    public static bool CanHold(IReadOnlyProperty part) =>
        IsPlain(part.ClrType) || (part.GetValueConverter() is { } converter && IsPlain(converter.ProviderClrType));

    /// <summary>Null if a part is, as on the empty side of an outer join.</summary>
    public byte[]? Encode(object?[] values)
    {
        if (Array.IndexOf(values, null) >= 0)
        {
            return null;
        }

        byte[] row = [];
        Span<byte> length = stackalloc byte[sizeof(int)];
        for (int i = 0; i < values.Length; i++)
        {
            object value = IsPlain(Parts[i].ClrType)
                ? values[i]!
                : Parts[i].GetValueConverter()!.ConvertToProvider(values[i])!;
            byte[] part = value as byte[] ?? Utf8Text.Encode(Convert.ToString(value, CultureInfo.InvariantCulture)!);
            BinaryPrimitives.WriteInt32LittleEndian(length, part.Length);
            row = [.. row, .. length, .. part];
        }

        return row;
    }

    private static bool IsPlain(Type type) => Array.IndexOf(Types, Nullable.GetUnderlyingType(type) ?? type) >= 0;
}
