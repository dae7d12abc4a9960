using System.Buffers.Binary;
using System.Globalization;
using Microsoft.EntityFrameworkCore.Storage.ValueConversion;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// A primary key as associated data: for each part its length, as a 32-bit little-endian integer, and its bytes.
/// This is a stored format, and the same on every database.
/// </summary>
internal sealed class RowKey(IReadOnlyProperty bound)
{
    private const int LongestNumberOrGuid = 36;

    private static readonly Type[] Types =
    [
        typeof(byte), typeof(short), typeof(int), typeof(long), typeof(sbyte), typeof(ushort), typeof(uint),
        typeof(ulong), typeof(Guid), typeof(string), typeof(byte[]),
    ];

    private readonly ValueConverter?[] _conversions =
        [.. KeyOf(bound).Select(part => IsPlain(part.ClrType) ? null : part.GetValueConverter())];

    public IReadOnlyList<IProperty> Parts { get; } = KeyOf(bound);

    /// <summary>Whether databases keep its type exactly. They may round a time, or a decimal.</summary>
    public static bool CanHold(IReadOnlyProperty part) =>
        IsPlain(part.ClrType) || (part.GetValueConverter() is { } converter && IsPlain(converter.ProviderClrType));

    /// <summary>Null if a part is, as on the empty side of an outer join.</summary>
    public byte[]? Encode(object?[] values)
    {
        byte[] row = [];
        Span<byte> digits = stackalloc byte[LongestNumberOrGuid];
        for (int i = 0; i < values.Length; i++)
        {
            if (values[i] is not { } value)
            {
                return null;
            }

            ReadOnlySpan<byte> part = BytesOf(_conversions[i]?.ConvertToProvider(value) ?? value, digits);
            int at = row.Length;
            Array.Resize(ref row, at + sizeof(int) + part.Length);
            BinaryPrimitives.WriteInt32LittleEndian(row.AsSpan(at), part.Length);
            part.CopyTo(row.AsSpan(at + sizeof(int)));
        }

        return row;
    }

    private static IReadOnlyList<IProperty> KeyOf(IReadOnlyProperty bound) =>
        ((IEntityType)bound.DeclaringType).FindPrimaryKey()!.Properties;

    private static ReadOnlySpan<byte> BytesOf(object part, Span<byte> digits)
    {
        if (part is IUtf8SpanFormattable number)
        {
            number.TryFormat(digits, out int length, format: default, CultureInfo.InvariantCulture);
            return digits[..length];
        }

        return part as byte[] ?? Utf8Text.Encode((string)part);
    }

    private static bool IsPlain(Type type) => Array.IndexOf(Types, Nullable.GetUnderlyingType(type) ?? type) >= 0;
}
