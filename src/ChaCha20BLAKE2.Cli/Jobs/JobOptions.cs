using System.CommandLine;
using System.Text;

namespace ChaCha20BLAKE2.Cli.Jobs;

/// <summary>The options that the file commands share. One that a command lacks reads as not given.</summary>
internal static class JobOptions
{
    public static readonly Option<string> Output = new("--output", "-o")
    {
        HelpName = "OUT",
        Description = "Where to write; - is standard output",
    };

    public static readonly Option<bool> Force = new("--force") { Description = "Replace OUT if it exists" };

    public static readonly Option<string> Context = new("--context")
    {
        HelpName = OptionWords.AnyText,
        Description = "Text that ties the file to a purpose. It is not stored; the file opens only with the same",
    };

    public static readonly NumberOption Threads =
        new("--threads", 1, int.MaxValue, "Threads to work on (default: one for each core)");

    public static readonly NumberOption Offset =
        new("--offset", 0, long.MaxValue, "Start at this byte of the plaintext");

    public static readonly NumberOption Length = new("--length", 0, long.MaxValue, "Write at most this many bytes");

    public static readonly NumberOption Passes =
        new("--passes", 3, 255, "Argon2id passes for a new passphrase (default: 3; rekey keeps the old)");

    public static readonly NumberOption Memory =
        new("--memory", 8, 2047, "Argon2id memory in MiB for a new passphrase (default: 256; rekey keeps the old)");

    public static readonly NumberOption MaxPasses =
        new("--max-passes", 3, 255, "The most Argon2id passes that a file may ask for (default: 10)");

    public static readonly NumberOption MaxMemory =
        new("--max-memory", 8, 2047, "The most memory in MiB that a file's passphrase may take (default: 1024)");

    public static readonly NumberOption WorkFactor =
        new("--work-factor", 10, 22, "scrypt's log2 N for a new age passphrase (default: 18; rekey keeps the old)");

    public static readonly NumberOption MaxWorkFactor =
        new("--max-work-factor", 10, 22, "The most that an age file may ask for (default: what fits in --max-memory)");

    public static readonly Option<bool> Armor =
        new("--armor", "-a") { Description = "Write text that survives e-mail and pasting" };

    public static readonly Option<string> Format = new("--format")
    {
        Description = "The format for a passphrase. A key always takes cb2, and public keys age",
    };

    public static readonly Option<bool> Reencrypt = new("--reencrypt")
    {
        Description = "Encrypt every chunk anew, which shuts out those who could open the old file",
    };

    /// <summary>For every command that takes a secret.</summary>
    public static readonly Option[] WithSecret = [Context, Threads, MaxPasses, MaxMemory, MaxWorkFactor];

    /// <summary>For every command that writes a header.</summary>
    public static readonly Option[] WithNewSecret = [Armor, Format, Passes, Memory, WorkFactor];

    static JobOptions() => Format.AcceptOnlyFromAmong("cb2", "age");

    public static Argument<string[]> File(string description, ArgumentArity arity) =>
        new("FILE") { Description = description, Arity = arity };

    public static Argument<string> OneFile(string description) => new("FILE") { Description = description };

    /// <summary>The FILEs, each once. With none, it is standard input.</summary>
    public static NamedInput[] Files(ParseResult parsed)
    {
        string[] names = parsed.GetResult("FILE")?.Tokens is [_, ..] given ? [.. given.Select(t => t.Value)] : ["-"];
        if (Arguments.UnknownOptions(parsed).FirstOrDefault() is { } option)
        {
            string advice = option switch
            {
                _ when names.Any(name => name is ['-', _, ..] && Path.Exists(name)) =>
                    "Write ./ before a file that starts with -.",
                "-p" or "--passphrase" => "With no option for a secret, a passphrase is asked for.",
                _ => $"See 'chacha20 {parsed.CommandResult.Command.Name} --help'.",
            };
            throw new UsageException($"There is no option '{option}'. {advice}");
        }

        if (names.Length > 1 && parsed.GetValue(Output) is not null)
        {
            throw new UsageException("-o names one output, so it takes one FILE. For several there is --output-dir.");
        }

        if (names.Length > 1 && names.Contains("-"))
        {
            throw new UsageException("Standard input cannot be one of several files.");
        }

        return Array.ConvertAll([.. names.Distinct()], name => new NamedInput(name));
    }

    /// <summary>The runtime has put U+FFFD for invalid bytes, which would make different texts the same.</summary>
    public static byte[] ToUtf8(string typed, string what)
    {
        UsageException.ThrowIf(
            typed.Contains('\uFFFD'), $"{what} is not valid Unicode text. Check that the terminal uses UTF-8.");
        return Encoding.UTF8.GetBytes(typed);
    }

    public static EncryptedFileOptions Read(ParseResult parsed, IProgress<long>? progress = null)
    {
        // The limit on memory also moves the default of the limit on scrypt.
        EncryptedFileOptions limits =
            MaxMemory.Get(parsed) is { } most ? new() { MaxArgon2MemoryMiB = (int)most } : new();
        return new EncryptedFileOptions
        {
            Context = ToUtf8(parsed.GetValue(Context) ?? "", Context.Name),
            Overwrite = parsed.GetValue(Force),
            MaxDegreeOfParallelism = (int?)Threads.Get(parsed),
            Progress = progress,
            Offset = Offset.Get(parsed) ?? 0,
            Length = Length.Get(parsed),
            Argon2Passes = (int?)Passes.Get(parsed),
            Argon2MemoryMiB = (int?)Memory.Get(parsed),
            MaxArgon2Passes = (int?)MaxPasses.Get(parsed) ?? limits.MaxArgon2Passes,
            MaxArgon2MemoryMiB = limits.MaxArgon2MemoryMiB,
            ScryptWorkFactor = (int?)WorkFactor.Get(parsed),
            MaxScryptWorkFactor = (int?)MaxWorkFactor.Get(parsed) ?? limits.MaxScryptWorkFactor,
            Armor = parsed.GetValue(Armor),
            Reencrypt = parsed.GetValue(Reencrypt),
            Format = FormatChoice.GivenIn(parsed),
        };
    }
}
