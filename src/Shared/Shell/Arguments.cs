using System.CommandLine;
using System.CommandLine.Parsing;
using System.Text.Unicode;

namespace Shared;

/// <summary>Parses a command line, and guards against the ways in which the parser alone would misread one.</summary>
internal static class Arguments
{
    /// <summary>A word may start with @, and only <see cref="OptionWords"/> takes one apart.</summary>
    public static ParserConfiguration Literally =>
        new() { ResponseFileTokenReplacer = null, EnablePosixBundling = false };

    /// <param name="root">The tool's commands.</param>
    /// <param name="words">What <c>Main</c> was given.</param>
    /// <param name="mistake">Why the result must not be invoked, or null. It may quote the user's words.</param>
    public static ParseResult Parse(Command root, string[] words, out string? mistake)
    {
        var read = new OptionWords(root, words);
        ParseResult parsed = root.Parse(read.ForParser, Literally);
        mistake = FirstNotUtf8(words) switch
        {
            { } word =>
                $"'{word}' is not valid Unicode text: its bytes are not UTF-8. Rename it, or use a UTF-8 terminal.",
            _ when read.Mistake is not null && parsed.Action?.ClearsParseErrors != true => read.Mistake,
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

    // The runtime puts U+FFFD for invalid bytes, which makes different names the same. Only Linux shows the bytes, and
    // so whether a name really has that character.
    private static string? FirstNotUtf8(string[] words)
    {
        const string Bytes = "/proc/self/cmdline";
        string? suspect = OperatingSystem.IsWindows() ? null : Array.Find(words, word => word.Contains('\uFFFD'));
        return suspect is null || (File.Exists(Bytes) && Utf8.IsValid(File.ReadAllBytes(Bytes))) ? null : suspect;
    }
}
