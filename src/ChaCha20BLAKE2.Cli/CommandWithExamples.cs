using System.CommandLine;
using System.CommandLine.Help;
using System.CommandLine.Invocation;

namespace ChaCha20BLAKE2.Cli;

/// <summary>A command whose help ends with examples, one to a line.</summary>
internal sealed class CommandWithExamples : Command
{
    private readonly string _examples;

    /// <summary>One that only has subcommands runs nothing. Any other returns the exit code.</summary>
    public CommandWithExamples(string name, string description, string examples, Func<ParseResult, int>? run = null)
        : base(name, description)
    {
        _examples = examples;
        if (run is not null)
        {
            SetAction(run);
        }
    }

    public void Add(Option[] options) => Array.ForEach(options, Add);

    public sealed class Help : SynchronousCommandLineAction
    {
        public override bool ClearsParseErrors => true;

        public override int Invoke(ParseResult parseResult)
        {
            int code = new HelpAction().Invoke(parseResult);
            if (parseResult.CommandResult.Command is CommandWithExamples command)
            {
                Console.WriteLine("Examples:");
                Array.ForEach(command._examples.Split('\n'), line => Console.WriteLine($"  {line}".TrimEnd()));
            }

            return code;
        }
    }
}
