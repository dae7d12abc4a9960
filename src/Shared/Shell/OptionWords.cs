using System.CommandLine;

namespace Shared;

/// <summary>
/// The one rule for how words become options: an option with a value takes what is attached to it, or else the next
/// word, and a flag never takes a word. The parser then gets each value attached, and has nothing left to guess.
/// </summary>
internal sealed class OptionWords
{
    /// <summary>The help name of a value that may be any text, even the name of an option.</summary>
    public const string AnyText = "TEXT";

    private readonly Stack<string> _rest;
    private Command _command;

    public OptionWords(Command root, string[] words)
    {
        _command = root;
        _rest = new(Enumerable.Reverse(words));
        while (_rest.TryPeek(out string? word) && word != "--")
        {
            Read(_rest.Pop());
        }

        ForParser.AddRange(_rest);
    }

    public List<string> ForParser { get; } = [];

    /// <summary>The first one. It may quote the user's words, but no value.</summary>
    public string? Mistake { get; private set; }

    /// <summary>The command's option of this name, if it can have a value.</summary>
    public static Option? Find(Command command, string name) => command.Options.FirstOrDefault(option =>
        (option.Name == name || option.Aliases.Contains(name)) && option.Arity.MaximumNumberOfValues > 0);

    private void Read(string word)
    {
        string[] parts = word.Split(['=', ':'], 2);
        if (Find(_command, parts[0]) is { } option)
        {
            Add(option, parts[0], parts.ElementAtOrDefault(1));
        }
        else if (word is ['-', not '-', _, ..] && Find(_command, word[..2]) is { } first)
        {
            // As -oFILE, or as -ao for -a -o.
            bool isBundle = first is Option<bool> && char.IsAsciiLetter(word[2]);
            Add(first, word[..2], isBundle ? null : word[2..]);
            if (isBundle)
            {
                _rest.Push($"-{word[2..]}");
            }
        }
        else
        {
            Command? inner = _command.Subcommands.FirstOrDefault(command => command.Name == word);
            if (inner is null && _command.Subcommands.Count > 0 && word is not ['-' or '/', ..])
            {
                Mistake ??= $"There is no command '{word}'.";
            }

            _command = inner ?? _command;
            ForParser.Add(word);
        }
    }

    private void Add(Option option, string name, string? value)
    {
        if (option is Option<bool>)
        {
            AddFlag(option, name, string.IsNullOrEmpty(value) ? "true" : value);
        }
        else if (value is null && !NextIsValueOf(option))
        {
            Mistake ??= $"{name} needs a value.";
        }
        else
        {
            // The parser reads "--name=" as "--name".
            value ??= _rest.Pop();
            ForParser.AddRange(value.Length > 0 ? [$"{name}={value}"] : (string[])[name, ""]);
        }
    }

    private void AddFlag(Option flag, string name, string value)
    {
        if (!bool.TryParse(value, out bool isSet))
        {
            Mistake ??= $"{name} takes no value.";
        }

        // A flag may be repeated.
        ForParser.Remove($"{flag.Name}={isSet}");
        ForParser.Add($"{flag.Name}={isSet}");
    }

    // An unset variable in a script leaves the next option where the value should be.
    private bool NextIsValueOf(Option option) => _rest.TryPeek(out string? next)
        && (option.HelpName == AnyText || (next != "--" && Find(_command, next.Split('=')[0]) is null));
}
