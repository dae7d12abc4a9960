using System.CommandLine;

namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>The option that puts each output into one folder, under the last part of its usual name.</summary>
internal static class OutputFolder
{
    public static readonly Option<string> Option = new("--output-dir")
    {
        HelpName = "DIR",
        Description = "A folder to write each file into, in place of its own",
    };

    /// <summary>Refuses, before any work is done, what could not all go there.</summary>
    /// <param name="parsed">The command line.</param>
    /// <param name="nameFromInput">Makes the usual name of an output from that of its input.</param>
    public static void Check(ParseResult parsed, Func<string, string> nameFromInput)
    {
        if (parsed.GetValue(Option) is not { } folder)
        {
            return;
        }

        NamedInput[] files = JobOptions.Files(parsed);
        UsageException.ThrowIf(parsed.GetValue(JobOptions.Output) is not null, "Give -o or --output-dir, not both.");
        UsageException.ThrowIf(files[0].IsStandard, "Standard input has no name for --output-dir. Use -o.");
        UsageException.ThrowIf(folder.Length == 0, "The name of the folder is empty.");
        if (FileIdentity.Of(folder).Type != FileType.Directory)
        {
            throw new DirectoryNotFoundException($"'{folder}' does not exist, or is not a folder.");
        }

        bool ignoresCase = OperatingSystem.IsWindows() || OperatingSystem.IsMacOS();
        Dictionary<string, NamedInput> taken = new(ignoresCase ? StringComparer.OrdinalIgnoreCase : null);
        foreach (NamedInput file in files.Where(file => file.Identify().Type != FileType.Directory))
        {
            string name = Place(parsed, nameFromInput(file.Name));
            if (!taken.TryAdd(name, file))
            {
                throw new UsageException($"'{taken[name]}' and '{file}' would both be written to '{name}'.");
            }
        }
    }

    public static string Place(ParseResult parsed, string usualName) =>
        parsed.GetValue(Option) is { } folder ? Path.Join(folder, Path.GetFileName(usualName)) : usualName;
}
