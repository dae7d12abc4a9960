using System.Diagnostics;
using Spectre.Console;
using Spectre.Console.Rendering;

namespace ChaCha20BLAKE2.Cli.Terminal;

/// <summary>
/// A bar on standard error, if that is a terminal. It appears only once a job has been running for a moment, so it
/// never meets a prompt, and a short job does not wait for Spectre.Console to load.
/// </summary>
internal sealed class ProgressBar : IProgress<long>, IDisposable
{
    private static readonly TimeSpan Delay = TimeSpan.FromMilliseconds(300);
    private static readonly TimeSpan Refresh = TimeSpan.FromMilliseconds(100);

    private readonly ManualResetEventSlim _stopped = new();
    private readonly Stopwatch _running = new();
    private CancellationTokenRegistration _onInterruption;
    private volatile Thread? _painter;
    private bool _enabled;
    private long? _total;
    private long _done;

    /// <param name="total">The bytes that the job will report in the end, if that is known.</param>
    public void Enable(long? total)
    {
        _enabled = !Console.IsErrorRedirected && Environment.GetEnvironmentVariable("TERM") != "dumb";
        _total = total;
    }

    public void Report(long value)
    {
        Volatile.Write(ref _done, value);
        if (_enabled && _painter is null)
        {
            _running.Start();
            if (_running.Elapsed >= Delay)
            {
                // The bar hides the cursor, so it has to end before a signal ends the process.
                _onInterruption = Interruption.Token.Register(Stop);
                _painter = Threads.TryStart(Paint);
                _enabled = _painter is not null;
            }
        }
    }

    public void Dispose()
    {
        Stop();
        _onInterruption.Dispose();
    }

    private void Stop()
    {
        _stopped.Set();
        _painter?.Join(TimeSpan.FromSeconds(2));
    }

    private void Paint()
    {
        if (OperatingSystem.IsWindows() && !WindowsTerminal.TryTurnOnEscapes())
        {
            return;
        }

        IAnsiConsole console = AnsiConsole.Create(new AnsiConsoleSettings
        {
            Out = new AnsiConsoleOutput(Console.Error),
            Ansi = AnsiSupport.Yes,
            Interactive = InteractionSupport.Yes,
            Enrichment = new ProfileEnrichment { UseDefaultEnrichers = false },
        });

        // The fonts of a classic Windows console lack the spinner's characters.
        console.Profile.Capabilities.Unicode &= !OperatingSystem.IsWindows();
        ProgressColumn[] columns = _total is null
            ? [new SpinnerColumn(), new SizeColumn(), new TransferSpeedColumn()]
            : [new ProgressBarColumn(), new PercentageColumn(), new TransferSpeedColumn(), new RemainingTimeColumn()];
        try
        {
            console.Progress().AutoRefresh(false).AutoClear(true).Columns(columns).Start(context =>
            {
                // What was done before the bar appeared must not count towards the speed.
                ProgressTask task = context.AddTask("job", autoStart: false, _total ?? long.MaxValue);
                task.Value = Volatile.Read(ref _done);
                task.StartTask();
                while (!_stopped.Wait(Refresh))
                {
                    task.Value = Volatile.Read(ref _done);
                    context.Refresh();
                }
            });
        }
        catch (IOException)
        {
            // The terminal is gone, which is no reason to stop the job.
        }
    }

    private sealed class SizeColumn : ProgressColumn
    {
        public override IRenderable Render(RenderOptions options, ProgressTask task, TimeSpan deltaTime) =>
            new Text($"{task.Value / (1 << 20):F1} MiB");
    }
}
