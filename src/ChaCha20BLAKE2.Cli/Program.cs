using System.CommandLine;
using System.CommandLine.Help;
using System.Security.Cryptography;

namespace ChaCha20BLAKE2.Cli;

internal static class Program
{
    private static int Main(string[] args)
    {
        try
        {
            return Run(args.Length == 0 ? ["--help"] : args);
        }
        catch (OperationCanceledException)
        {
            return ExitCode.Interrupted;
        }
        catch (Exception exception) when (ExitCodeFor(exception) is { } code)
        {
            StandardError.Say(exception.Message);
            return code;
        }
    }

    private static Command CreateRoot() =>
        new Command("chacha20", "Encrypts files and streams with ChaCha20-BLAKE2b.")
        {
            new HelpOption { Action = new HelpWithExamples() },
            new VersionOption(),
        };

    private static int Run(string[] args)
    {
        // Without response files, a file name or a context may start with @.
        ParseResult parsed = CreateRoot().Parse(args, new ParserConfiguration { ResponseFileTokenReplacer = null });
        if (parsed.Errors.Count > 0)
        {
            Command command = parsed.CommandResult.Command;
            string name = command.Parents.Any() ? $"chacha20 {command.Name}" : command.Name;
            throw new UsageException($"{parsed.Errors[^1].Message} See '{name} --help'.");
        }

        return parsed.Invoke(new InvocationConfiguration { EnableDefaultExceptionHandler = false });
    }

    /// <summary>Anything not listed here is a bug, and keeps its stack trace.</summary>
    private static int? ExitCodeFor(Exception exception) => exception switch
    {
        CryptographicException or InvalidDataException => ExitCode.WrongData,
        UsageException or PlatformNotSupportedException => ExitCode.Usage,
        IOException or UnauthorizedAccessException or InsufficientMemoryException => ExitCode.InputOutput,
        _ => null,
    };
}
