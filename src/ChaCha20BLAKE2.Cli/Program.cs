using System.CommandLine;
using System.CommandLine.Help;
using ChaCha20BLAKE2.Cli.Commands;
using ChaCha20BLAKE2.Cli.Diagnostics;
using ChaCha20BLAKE2.Cli.Secrets;

namespace ChaCha20BLAKE2.Cli;

internal static class Program
{
    private const string Description = "Encrypts files and streams under a key, a passphrase or age public keys.";

    private const string Examples = """
        chacha20 keygen -o my.key
        chacha20 encrypt report.pdf --key-file my.key
        chacha20 decrypt report.pdf.cb2 --key-file my.key

        Exit codes: 0 done, 1 the data or the secret is wrong, 2 usage, 3 input or output failed.
        """;

    private static int Main(string[] args)
    {
        Icu.DoWithoutIfPossible(args);
        try
        {
            StandardStreams.AttachConsole();
            return Run(args.Length == 0 ? ["--help"] : args);
        }
        catch (OperationCanceledException)
        {
            // The signal is about to end the process. A shell stops a loop only if that is how it ends.
            Thread.Sleep(TimeSpan.FromSeconds(3));
            return 130;
        }
        catch (Exception exception) when (Failure.From(exception) is { } failure)
        {
            StandardError.Say(failure.Message);
            return failure.Code;
        }
    }

    private static CommandWithExamples CreateRoot() =>
        new CommandWithExamples("chacha20", Description, Examples)
        {
            new HelpOption { Action = new CommandWithExamples.Help() },
            new VersionOption(),
            EncryptCommand.Create(),
            DecryptCommand.Create(),
            KeygenCommand.Create(),
            RecipientCommand.Create(),
            VerifyCommand.Create(),
            InspectCommand.Create(),
            RekeyCommand.Create(),
            SalvageCommand.Create(),
            CompletionCommand.Create(),
        };

    private static int Run(string[] args)
    {
        // Building commands takes time, which the two that do the main job need not spend.
        Command root = CreateRoot();
        if (args[0] is not ("encrypt" or "decrypt"))
        {
            DiagnosticCommands.AddTo(root, args[0]);
        }

        if (CompletionCommand.TrySuggest(root, args))
        {
            return 0;
        }

        ParseResult parsed = Arguments.Parse(root, args, out string? mistake);
        if (mistake is not null)
        {
            Command command = parsed.CommandResult.Command;
            string name = command.Parents.Any() ? $"chacha20 {command.Name}" : command.Name;
            throw new UsageException($"{mistake} See '{name} --help'.");
        }

        return parsed.Invoke(new InvocationConfiguration { EnableDefaultExceptionHandler = false });
    }
}
