using System.Runtime.InteropServices;
using ChaCha20BLAKE2.Cli.Commands;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary>
/// On Linux the runtime aborts at its first thought of a culture if ICU is missing, as it is in slim containers. The
/// tool needs ICU only to normalise a .cb2 passphrase that is not ASCII, and has no other way to ask for it.
/// </summary>
internal static class Icu
{
    private const int Oldest = 60;
    private const int Newest = 110;

    /// <summary>Turns on invariant mode, unless ICU is there and may be needed. It must be the first call.</summary>
    public static void DoWithoutIfPossible(string[] args)
    {
        if (OperatingSystem.IsLinux() && !(MayTakePassphrase(args) && IsInstalled()))
        {
            AppContext.SetSwitch("System.Globalization.Invariant", true);
        }
    }

    // Loading ICU is a good part of a short job's time.
    private static bool MayTakePassphrase(string[] args) => args switch
    {
        ["encrypt" or "decrypt" or "verify" or "salvage", ..] => !SurelyGivesAKey(args),
        ["keygen" or "recipient" or "inspect" or "completion", ..] => false,
        [var first, ..] => !first.StartsWith(CompletionCommand.Suggest, StringComparison.Ordinal),
        [] => false,
    };

    // The parser cannot run before this choice. A word that follows no option is no option's value.
    private static bool SurelyGivesAKey(string[] args) => args.TakeWhile(word => word != "--").Zip(args.Skip(1)).Any(
        pair => !pair.First.StartsWith('-') && pair.Second is "--key-file" or "--key-env" or "-r" or "-R" or "-i");

    private static bool IsInstalled() =>
        Versions().FirstOrDefault(version => NativeLibrary.TryLoad($"libicuuc.so.{version}", out _)) is { } found
        && NativeLibrary.TryLoad($"libicui18n.so.{found}", out _);

    /// <summary>The endings that the runtime tries, the usual ones first.</summary>
    private static IEnumerable<string> Versions()
    {
        IEnumerable<int> majors = Enumerable.Range(Oldest, Newest - Oldest + 1);
        IEnumerable<string> withMinor = majors.SelectMany(major => Enumerable.Range(1, 5), (a, b) => $"{a}.{b}");
        return majors.Select(major => $"{major}")
            .Concat(withMinor.SelectMany(version => (string[])[version, $"suse{version}"]))
            .Append(Environment.GetEnvironmentVariable("DOTNET_ICU_VERSION_OVERRIDE") ?? "");
    }
}
