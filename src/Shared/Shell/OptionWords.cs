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
        if (OptionAtStartOf(word) is ({ } option, string name))
        {
            // As --output=FILE, as -oFILE, or as -ao for -a -o.
            string attached = word[name.Length..];
            bool isBundle = option is Option<bool> && attached is [char next, ..] && char.IsAsciiLetter(next);
            Add(option, name, isBundle || attached == "" ? null : attached[(attached[0] is '=' or ':' ? 1 : 0)..]);
            if (isBundle)
            {
                _rest.Push($"-{attached}");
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

    private (Option? Option, string Name) OptionAtStartOf(string word)
    {
        string name = word is ['-', not '-', ..] ? word[..2] : word.Split('=', ':')[0];
        return (Find(_command, name), name);
    }

    private void Add(Option option, string name, string? value)
    {
        if (option is Option<bool>)
        {
            AddFlag(option, name, value);
        }
        else if (value is null && !NextIsValueOf(option))
        {
            Mistake ??= $"{name} needs a value. One that starts like an option goes after {name}=.";
        }
        else
        {
            // The parser reads "--name=" as "--name".
            value ??= _rest.Pop();
            ForParser.AddRange(value.Length > 0 ? [$"{name}={value}"] : (string[])[name, ""]);
        }
    }

    private void AddFlag(Option flag, string name, string? value)
    {
        if (!bool.TryParse(string.IsNullOrEmpty(value) ? "true" : value, out bool isSet))
        {
            Mistake ??= $"{name} takes no value.";
        }

        // "--force false" must not go on to force.
        if (value is null && _rest.TryPeek(out string? next) && bool.TryParse(next, out _) && !Path.Exists(next))
        {
            Mistake ??= $"{name} does not take the next word, and '{next}' is no file. Write {name}={next}.";
        }

        // A flag may be repeated.
        ForParser.Remove($"{flag.Name}={isSet}");
        ForParser.Add($"{flag.Name}={isSet}");
    }

    // An unset variable in a script leaves the next option where the value should be.
    private bool NextIsValueOf(Option option) => _rest.TryPeek(out string? next)
        && (option.HelpName == AnyText || (next != "--" && OptionAtStartOf(next).Option is null));
}
