using System.Globalization;

namespace ChaChaFrames.Gateway;

/// <summary>A register's value as a person types it, on the command line or on the page.</summary>
internal static class ValueText
{
    /// <summary>A write of the text's value or, without a text, a read.</summary>
    public static Message ToRequest(Register register, string? text) =>
        text is null ? Message.ForRead(register.Id) : Message.ForValue(register.Id, Parse(register, text));

    private static RegisterValue Parse(Register register, string text) => register.Type switch
    {
        RegisterType.Integer => ParseInteger(register, text),
        RegisterType.Real => ParseReal(register, text),
        _ => RegisterValue.FromString(text),
    };

    private static RegisterValue ParseInteger(Register register, string text)
    {
        if (!int.TryParse(text, CultureInfo.InvariantCulture, out int integer))
        {
            throw new WrongArgumentException($"{register.Name} takes a 32-bit whole number, not '{text}'.");
        }

        return RegisterValue.FromInteger(integer);
    }

    // Thousands separators are not allowed, so "21,5" is refused instead of being read as 215.
    private static RegisterValue ParseReal(Register register, string text)
    {
        if (!float.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out float real)
            || !float.IsFinite(real))
        {
            throw new WrongArgumentException($"{register.Name} takes a number such as 21.5, not '{text}'.");
        }

        return RegisterValue.FromReal(real);
    }
}
