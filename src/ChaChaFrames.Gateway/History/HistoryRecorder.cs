using System.Runtime.InteropServices;

namespace ChaChaFrames.Gateway;

/// <summary>
/// Sums readings up in memory, and saves them every few seconds on a thread of its own. So a slow or failing disk
/// costs history, and never holds up a frame. It is thread-safe.
/// </summary>
internal sealed class HistoryRecorder(HistoryDatabase database, TimeProvider clock, Action<Notice> report)
{
    // Bounds the memory while a write hangs.
    public const int MostWaiting = 200_000;

    private static readonly TimeSpan Interval = TimeSpan.FromSeconds(5);

    private readonly Lock _lock = new();
    private Batch _filling = new();
    private Batch _saving = new();
    private bool _failing;

    public void Record(Reading reading)
    {
        lock (_lock)
        {
            if (_filling.Summaries.Count >= MostWaiting)
            {
                _filling.Overflowed = true;
                return;
            }

            _filling.Latest[(reading.Device, reading.Register)] = reading;
            if (reading is { Time: { } time, Value: { Type: not RegisterType.String } value })
            {
                Slot slot = new(Period.Hour.StepOf(time.ToUnixTimeSeconds()), reading.Device, reading.Register);
                ref Summary summary = ref CollectionsMarshal.GetValueRefOrAddDefault(_filling.Summaries, slot, out _);
                summary = summary.With(value.Type == RegisterType.Real ? value.AsReal() : (double)value.AsInteger());
            }
        }
    }

    /// <summary>Saves until it is cancelled, and then once more.</summary>
    public Task RunAsync(CancellationToken cancellation) => Task.Factory.StartNew(
        () =>
        {
            for (bool last = false; !last; Save())
            {
                last = cancellation.WaitHandle.WaitOne(Interval);
            }
        },
        CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default);

    /// <summary>For one thread at a time. A run of failures is reported once.</summary>
    public void Save()
    {
        lock (_lock)
        {
            (_saving, _filling) = (_filling, _saving);
        }

        Exception? failure = _saving.Overflowed ? new IOException("The disk cannot keep up with the history.") : null;
        try
        {
            database.Write(_saving.Summaries, _saving.Latest.Values, clock.GetUtcNow());
        }
        catch (Exception error) when (error is IOException or InvalidDataException)
        {
            failure = error;
        }

        if (failure is not null && !_failing)
        {
            report(new Notice.HistoryFailed(failure));
        }

        _failing = failure is not null;
        _saving.Clear();
    }

    private sealed class Batch
    {
        public Dictionary<Slot, Summary> Summaries { get; } = [];

        public Dictionary<(uint Device, byte Register), Reading> Latest { get; } = [];

        public bool Overflowed { get; set; }

        public void Clear()
        {
            Summaries.Clear();
            Latest.Clear();
            Overflowed = false;
        }
    }
}
