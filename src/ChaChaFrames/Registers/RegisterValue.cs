using System.Buffers.Binary;
using System.Globalization;
using System.Text;
using System.Text.Unicode;

namespace ChaChaFrames;

/// <summary>An integer, a finite real or a string. The default is the integer 0.</summary>
public readonly record struct RegisterValue
{
    internal static readonly UTF8Encoding StrictUtf8 = new(false, throwOnInvalidBytes: true);

    // The integer, the bits of the real, or the length of the string in UTF-8.
    private readonly int _number;
    private readonly string? _text;

    private RegisterValue(RegisterType type, int number, string? text = null)
    {
        Type = type;
        _number = number;
        _text = text;
    }

    /// <summary>Which of the three this is.</summary>
    public RegisterType Type { get; }

    internal int EncodedLength => Type == RegisterType.String ? _number : sizeof(int);

    /// <summary>Makes an integer value.</summary>
    /// <param name="value">Any integer.</param>
    /// <returns>The value.</returns>
    public static RegisterValue FromInteger(int value) => new(RegisterType.Integer, value);

    /// <summary>Makes a real value.</summary>
    /// <param name="value">A finite number.</param>
    /// <returns>The value.</returns>
    /// <exception cref="ArgumentOutOfRangeException">The number is infinite or NaN.</exception>
    public static RegisterValue FromReal(float value)
    {
        if (!float.IsFinite(value))
        {
            throw new ArgumentOutOfRangeException(nameof(value), value, "A real must be finite.");
        }

        return new(RegisterType.Real, BitConverter.SingleToInt32Bits(value));
    }

    /// <summary>Makes a string value.</summary>
    /// <param name="value">Valid Unicode text.</param>
    /// <returns>The value.</returns>
    /// <exception cref="ArgumentException">The text has an unpaired surrogate.</exception>
    public static RegisterValue FromString(string value)
    {
        ArgumentNullException.ThrowIfNull(value);
        return new(RegisterType.String, StrictUtf8.GetByteCount(value), value);
    }

    /// <summary>Gets the integer.</summary>
    /// <returns>The integer.</returns>
    /// <exception cref="InvalidOperationException">The value has another type.</exception>
    public int AsInteger() => Expect(RegisterType.Integer)._number;

    /// <summary>Gets the real.</summary>
    /// <returns>The real.</returns>
    /// <exception cref="InvalidOperationException">The value has another type.</exception>
    public float AsReal() => BitConverter.Int32BitsToSingle(Expect(RegisterType.Real)._number);

    /// <summary>Gets the string.</summary>
    /// <returns>The string.</returns>
    /// <exception cref="InvalidOperationException">The value has another type.</exception>
    public string AsString() => Expect(RegisterType.String)._text!;

    /// <summary>Formats the value in the invariant culture.</summary>
    /// <returns>The number as text, or the string.</returns>
    public override string ToString() => Type switch
    {
        RegisterType.Integer => AsInteger().ToString(CultureInfo.InvariantCulture),
        RegisterType.Real => AsReal().ToString(CultureInfo.InvariantCulture),
        _ => AsString(),
    };

    /// <summary>The value that the bytes hold, or null if they are not one of that type.</summary>
    internal static RegisterValue? Decode(RegisterType type, ReadOnlySpan<byte> bytes)
    {
        if (type == RegisterType.String)
        {
            return Utf8.IsValid(bytes) ? new RegisterValue(type, bytes.Length, StrictUtf8.GetString(bytes)) : null;
        }

        if (bytes.Length != sizeof(int))
        {
            return null;
        }

        var value = new RegisterValue(type, BinaryPrimitives.ReadInt32LittleEndian(bytes));
        return type == RegisterType.Integer || float.IsFinite(value.AsReal()) ? value : null;
    }

    internal void Encode(Span<byte> destination)
    {
        if (Type == RegisterType.String)
        {
            StrictUtf8.GetBytes(_text, destination);
        }
        else
        {
            BinaryPrimitives.WriteInt32LittleEndian(destination, _number);
        }
    }

    private RegisterValue Expect(RegisterType type)
    {
        if (Type != type)
        {
            throw new InvalidOperationException($"The value's type is {Type}, not {type}.");
        }

        return this;
    }
}
