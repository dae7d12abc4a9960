using System.Net;

namespace ChaChaFrames.Gateway;

/// <summary>Everything behind the page of one monitor, which feeds it frames and notices.</summary>
internal sealed class Dashboard : IDisposable
{
    private readonly TimeProvider _clock = TimeProvider.System;
    private readonly WebSettings _settings;
    private readonly Broker _broker;
    private readonly StateFolder _state;
    private readonly PageJson _json;
    private readonly string _token;
    private readonly Fleet _fleet;
    private readonly Journal _journal;
    private readonly HistoryDatabase _history;
    private readonly HistoryRecorder _recorder;

    /// <summary>The caller holds the monitor's counters, whose lock guards the history and the token too.</summary>
    public Dashboard(WebSettings settings, DevicesFile devices, Broker broker, StateFolder state, Action<Notice> report)
    {
        AspNetCoreRuntime.Load();
        _settings = settings;
        _broker = broker;
        _state = state;
        _json = new PageJson(devices, broker.Name);
        _token = settings.TokenFile is { } file
            ? WebToken.Read(file)
            : WebToken.ReadOrMake(state.PathOf(StateFolder.Token));
        _fleet = new Fleet(devices.Devices.Values, settings.SilentAfter, _clock);
        _journal = new Journal(_clock);
        _history = new HistoryDatabase(state.PathOf(StateFolder.History));
        _history.ReadLatest(_fleet.Record);
        _recorder = new HistoryRecorder(_history, _clock, report + Report);
    }

    public void Report(Notice notice) => _journal.Record(notice);

    public void Accept(ReadOnlySpan<OpenedFrame> frames)
    {
        DateTimeOffset now = _clock.GetUtcNow();
        foreach (OpenedFrame frame in frames)
        {
            if (frame.Message.Value is { } value)
            {
                var reading = new Reading(frame.Device.Number, frame.Message.Register, value, now);
                _fleet.Record(reading);
                _recorder.Record(reading);
            }
            else
            {
                _fleet.Hear(frame.Device.Number, now);
            }
        }
    }

    /// <summary>Serves the page while a job runs, and then saves the last of the history.</summary>
    /// <param name="announce">Is given the page's address, with the token unless that is the user's own.</param>
    /// <param name="job">What feeds the page.</param>
    /// <param name="cancellation">Cancels the start. The job has to end by itself.</param>
    public async Task ServeDuringAsync(Action<string> announce, Func<Task> job, CancellationToken cancellation)
    {
        await using var requests = new RequestBoard(
            (device, request, stop) =>
                new Requester(_broker, _state, device, _settings.Timeout, _ => { }).RequestAsync(request, stop),
            _clock);
        await using WebServer server = await WebServer.StartAsync(
            _settings.Endpoint,
            new Doorkeeper(_token, _settings.HostNames),
            new PageApi(_json, _fleet, _journal, requests, _history, _clock),
            cancellation);

        // After the #, the token reaches no server's log. Of all addresses, localhost is one that is sure to work.
        IPAddress address = _settings.Endpoint.Address;
        string host = address.Equals(IPAddress.Any) || address.Equals(IPAddress.IPv6Any)
            ? $"localhost:{server.Port}"
            : $"{new IPEndPoint(address, server.Port)}";
        announce($"http://{host}/{(_settings.TokenFile is null ? $"#token={Uri.EscapeDataString(_token)}" : "")}");
        await Jobs.RunTogetherAsync(CancellationToken.None, _ => job(), _recorder.RunAsync);
    }

    public void Dispose() => _history.Dispose();
}
