using System.CommandLine;
using System.CommandLine.Parsing;
using System.Text.Unicode;

namespace Shared;

/// <summary>Parses a command line, and guards against the ways in which the parser alone would misread one.</summary>
internal static class Arguments
{
    /// <summary>Without response files, a file name or a value may start with @.</summary>
    public static ParserConfiguration Literally => new() { ResponseFileTokenReplacer = null };

    /// <param name="root">The tool's commands.</param>
    /// <param name="words">What <c>Main</c> was given.</param>
    /// <param name="mistake">Why the result must not be invoked, or null. It may quote the user's words.</param>
    public static ParseResult Parse(Command root, string[] words, out string? mistake)
    {
        ParseResult parsed = root.Parse(SplitEmptyValues(root, words), Literally);
        mistake = FirstNotUtf8(words) switch
        {
            { } word =>
                $"'{word}' is not valid Unicode text: its bytes are not UTF-8. Rename it, or use a UTF-8 terminal.",
            _ when parsed.Errors.Count == 0 => null,
            _ when UnknownOptions(parsed).FirstOrDefault(IsNoNumber) is { } option => $"There is no option '{option}'.",
            _ => parsed.Errors[^1].Message,
        };
        return parsed;

        static bool IsNoNumber(string word) => word[1] is not ((>= '0' and <= '9') or '.');
    }

    /// <summary>
    /// Each word that looks like an option and is none, without any value after it, which may be a secret. The
    /// parser takes such a word for an argument if the command has room for one.
    /// </summary>
    public static IEnumerable<string> UnknownOptions(ParseResult parsed)
    {
        foreach (Token token in parsed.Tokens.TakeWhile(token => token.Type != TokenType.DoubleDash))
        {
            if (token is { Type: TokenType.Argument, Value: ['-', _, ..] } && !IsValueOfOption(token))
            {
                yield return token.Value[1] == '-' ? token.Value.Split('=', ':', ' ')[0] : token.Value[..2];
            }
        }

        bool IsValueOfOption(Token token) => parsed.CommandResult.Children.OfType<OptionResult>()
            .Any(option => option.Tokens.Any(value => ReferenceEquals(value, token)));
    }

    /// <summary>The command's option of this name, if it takes a value.</summary>
    public static Option? OptionWithValue(Command command, string name) => command.Options.FirstOrDefault(option =>
        (option.Name == name || option.Aliases.Contains(name)) && option.Arity.MinimumNumberOfValues > 0);

    // The parser reads "--name=" as "--name", and takes the next word for its value.
    private static List<string> SplitEmptyValues(Command root, string[] words)
    {
        List<string> split = [];
        bool areOptions = true;
        foreach (string word in words)
        {
            areOptions &= word != "--";
            bool isEmpty = areOptions && word is ['-', .., '=' or ':'] && TakesValue(root, word[..^1]);
            split.AddRange(isEmpty ? [word[..^1], ""] : new[] { word });
        }

        return split;
    }

    private static bool TakesValue(Command command, string name) =>
        OptionWithValue(command, name) is not null || command.Subcommands.Any(inner => TakesValue(inner, name));

    // The runtime puts U+FFFD for invalid bytes, which makes different names the same. Only Linux shows the bytes, and
    // so whether a name really has that character.
    private static string? FirstNotUtf8(string[] words)
    {
        const string Bytes = "/proc/self/cmdline";
        string? suspect = OperatingSystem.IsWindows() ? null : Array.Find(words, word => word.Contains('\uFFFD'));
        return suspect is null || (File.Exists(Bytes) && Utf8.IsValid(File.ReadAllBytes(Bytes))) ? null : suspect;
    }
}
