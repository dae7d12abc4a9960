using System.CommandLine;
using System.CommandLine.Completions;

namespace ChaCha20BLAKE2.Cli.Commands;

/// <summary>
/// Each script runs <c>chacha20 --suggest=WORD EARLIER-WORDS...</c>, and offers file names if that prints nothing.
/// </summary>
internal static class CompletionCommand
{
    public const string Suggest = "--suggest=";

    private const string Examples = """
        chacha20 completion fish | source                  in ~/.config/fish/config.fish
        source <(chacha20 completion bash)                 in ~/.bashrc
        source <(chacha20 completion zsh)                  in ~/.zshrc, after compinit
        chacha20 completion pwsh | Out-String | Invoke-Expression      in $PROFILE
        """;

    private const string Bash = """
        _chacha20() {
            local IFS=$'\n'
            COMPREPLY=($(chacha20 "--suggest=${COMP_WORDS[COMP_CWORD]}" "${COMP_WORDS[@]:1:COMP_CWORD-1}" 2>/dev/null))
        }
        complete -o default -F _chacha20 chacha20
        """;

    private const string Zsh = """
        _chacha20() {
            local -a found
            found=(${(f)"$(chacha20 "--suggest=$PREFIX" "${(@)words[2,CURRENT-1]}" 2>/dev/null)"})
            if (( $#found )); then compadd -a found; else _files; fi
        }
        compdef _chacha20 chacha20
        """;

    private const string Fish = """
        function __chacha20_suggest
            set -l word (commandline -ct)
            set -l earlier (commandline -opc)
            set -e earlier[1]
            chacha20 "--suggest=$word" $earlier 2>/dev/null
        end
        complete -c chacha20 -a '(__chacha20_suggest)'
        """;

    private const string PowerShell = """
        Register-ArgumentCompleter -Native -CommandName chacha20 -ScriptBlock {
            param($word, $line, $cursor)
            $earlier = @($line.CommandElements | Select-Object -Skip 1 |
                Where-Object { $_.Extent.EndOffset -lt $cursor } | ForEach-Object { $_.Extent.Text })
            chacha20 "--suggest=$word" @earlier 2>$null
        }
        """;

    public static Command Create()
    {
        var shell = new Argument<string>("SHELL") { Description = "The shell that will load the script" };
        shell.AcceptOnlyFromAmong("bash", "zsh", "fish", "pwsh");
        var command = new CommandWithExamples("completion", "Prints a script for tab completion.", Examples) { shell };
        command.SetAction(parsed => Console.WriteLine(parsed.GetValue(shell) switch
        {
            "bash" => Bash,
            "zsh" => Zsh,
            "fish" => Fish,
            _ => PowerShell,
        }));
        return command;
    }

    /// <summary>Answers a script, if the arguments are its question.</summary>
    public static bool TrySuggest(Command root, string[] args)
    {
        if (!args[0].StartsWith(Suggest, StringComparison.Ordinal))
        {
            return false;
        }

        string word = args[0][Suggest.Length..];
        Command command = root.Parse(args[1..], Arguments.Literally).CommandResult.Command;
        Symbol asked = OptionWords.Find(command, args[^1]) is { } option and not Option<bool> ? option : command;
        IEnumerable<string> labels = asked.GetCompletions(CompletionContext.Empty).Select(item => item.Label);

        // Options are offered only after a dash, or they would hide the files. Help also goes by /? and /h.
        foreach (string label in labels)
        {
            if (label.StartsWith(word, StringComparison.Ordinal) && label[0] != '/' && (word, label[0]) != ("", '-'))
            {
                Console.WriteLine(label);
            }
        }

        return true;
    }
}
