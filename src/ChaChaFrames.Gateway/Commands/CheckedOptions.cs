using System.CommandLine;
using System.CommandLine.Parsing;
using System.Globalization;
using System.Numerics;

namespace ChaChaFrames.Gateway;

/// <summary>Makes options that refuse a wrong value with a message that names them.</summary>
internal static class CheckedOptions
{
    public static Option<string> Text(string name, string valueName, string description, bool required = false) =>
        new(name)
        {
            HelpName = valueName,
            Description = description,
            Required = required,
            CustomParser = result => result.Tokens[^1].Value is var text && !string.IsNullOrWhiteSpace(text)
                ? text
                : Reject<string>(result, $"{name} is empty."),
        };

    /// <summary>A number that is required unless it has a default.</summary>
    public static Option<T> InRange<T>(string name, string valueName, string description, T min, T max, T? usual = null)
        where T : struct, INumber<T> => new(name)
        {
            HelpName = valueName,
            Description = description,
            Required = usual is null,
            DefaultValueFactory = usual is { } value ? _ => value : null,
            CustomParser = result =>
                T.TryParse(result.Tokens[^1].Value, NumberStyles.Float, null, out T number)
                && number >= min && number <= max
                    ? number
                    : Reject<T>(result, $"{name} must be a number from {min} to {max}."),
        };

    public static Option<double> ReplyTimeout(string description) =>
        InRange("--timeout", "SECONDS", description, 0.01, 86_400, 10.0);

    public static void Require(bool condition, string message)
    {
        if (!condition)
        {
            throw new ToolException(ExitCode.Usage, message);
        }
    }

    private static T Reject<T>(ArgumentResult result, string message)
    {
        result.AddError(message);
        return default!;
    }
}
