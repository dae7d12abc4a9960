using System.Runtime.InteropServices;

namespace ChaCha20BLAKE2.Cli;

/// <summary>Ctrl-C and the other signals that end the process.</summary>
internal static class Interruption
{
    private const PosixSignal FileSizeLimitExceeded = (PosixSignal)25;

    private static readonly CancellationTokenSource Source = new();
    private static readonly List<PosixSignalRegistration> Registrations = [];

    static Interruption()
    {
        ReadOnlySpan<PosixSignal> signals =
            [PosixSignal.SIGINT, PosixSignal.SIGTERM, PosixSignal.SIGHUP, PosixSignal.SIGQUIT];
        foreach (PosixSignal signal in signals)
        {
            Registrations.Add(PosixSignalRegistration.Create(signal, _ => Source.Cancel()));
        }

        if (!OperatingSystem.IsWindows())
        {
            // Ignored, SIGXFSZ becomes a failed write, which is cleaned up like any other.
            Registrations.Add(PosixSignalRegistration.Create(FileSizeLimitExceeded, signal => signal.Cancel = true));
        }
    }

    /// <summary>
    /// Its callbacks run, and then the signal ends the process. Cleaning up in a callback works even while the main
    /// thread is stuck in a read from a pipe or the terminal.
    /// </summary>
    public static CancellationToken Token => Source.Token;
}
