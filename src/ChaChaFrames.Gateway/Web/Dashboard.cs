using System.Net;

namespace ChaChaFrames.Gateway;

/// <summary>Everything behind the page of one monitor, which feeds it frames and notices.</summary>
internal sealed class Dashboard : IAsyncDisposable
{
    private readonly WebSettings _settings;
    private readonly string _token;
    private readonly Knowledge _known;
    private readonly PageJson _json;
    private readonly HistoryDatabase _history;
    private readonly HistoryRecorder _recorder;

    /// <summary>The caller holds the monitor's counters, whose lock guards the page's files too.</summary>
    public Dashboard(WebSettings settings, DevicesFile devices, Broker broker, StateFolder state, Action<Notice> report)
    {
        AspNetCoreRuntime.Load();
        _settings = settings;
        _token = settings.TokenFile is { } file
            ? WebToken.Read(file)
            : WebToken.ReadOrMake(state.PathOf(StateFolder.Token));
        var requests = new RequestBoard(Send, new UnansweredWrites(state.PathOf(StateFolder.Unanswered)), broker.Clock);
        _known = new Knowledge(devices, settings.SilentAfter, requests, broker.Clock);
        _json = new PageJson(devices, broker.Name, _known);
        _history = new HistoryDatabase(state.PathOf(StateFolder.History));
        _history.ReadLatest(_known.Fleet.Restore);
        _recorder = new HistoryRecorder(_history, broker.Clock, report + Report);

        Task<RequestOutcome> Send(Device device, Message message, Action<ulong> leaving, CancellationToken stop) =>
            new Requester(broker, state, device, settings.Timeout, _ => { }) { Leaving = leaving }
                .RequestAsync(message, stop);
    }

    public void Report(Notice notice) => _known.Record(notice);

    public void Hear(HeardFrame frame)
    {
        if (_known.Hear(frame) is { } reading)
        {
            _recorder.Record(reading);
        }
    }

    /// <summary>Serves the page while a job runs, and then saves the last of the history.</summary>
    /// <param name="announce">Is given the page's address, with the token unless that is the user's own.</param>
    /// <param name="job">What feeds the page.</param>
    /// <param name="cancellation">Cancels the start. The job has to end by itself.</param>
    public async Task ServeDuringAsync(Action<string> announce, Func<Task> job, CancellationToken cancellation)
    {
        await using WebServer server = await WebServer.StartAsync(
            _settings.Endpoint,
            new Doorkeeper(_token, _settings),
            new PageApi(_json, _known, _history),
            cancellation);

        // After the #, the token reaches no server's log. Of all addresses, localhost is one that is sure to work.
        IPAddress address = _settings.Endpoint.Address;
        string host = address.Equals(IPAddress.Any) || address.Equals(IPAddress.IPv6Any)
            ? $"localhost:{server.Port}"
            : $"{new IPEndPoint(address, server.Port)}";
        announce($"http://{host}/{(_settings.TokenFile is null ? $"#token={Uri.EscapeDataString(_token)}" : "")}");
        await Jobs.RunTogetherAsync(CancellationToken.None, _ => job(), _recorder.RunAsync);
    }

    public async ValueTask DisposeAsync()
    {
        await _known.Requests.DisposeAsync();
        _history.Dispose();
    }
}
