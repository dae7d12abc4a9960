namespace ChaChaFrames.Gateway;

/// <summary>Sends as <see cref="Requester"/> does, and hands over the counter before the frame leaves.</summary>
internal delegate Task<RequestOutcome> RequestSender(
    Device device, Message message, Action<ulong> leaving, CancellationToken cancellation);

/// <param name="Latest">The last request for each register.</param>
/// <param name="Earlier">The other writes that may still take effect, oldest first.</param>
internal sealed record RequestsSnapshot(Request[] Latest, UnansweredWrite[] Earlier);

/// <summary>
/// Runs requests in the background, those to one device in the order in which they were made. It remembers the last for
/// each register, so that every browser sees the same. It is thread-safe.
/// </summary>
internal sealed class RequestBoard(RequestSender send, UnansweredWrites unanswered, TimeProvider clock)
    : IAsyncDisposable
{
    // Each may hold a connection to the broker.
    public const int MostPending = 32;

    private readonly Lock _lock = new();
    private readonly Dictionary<uint, DeviceRequests> _byDevice = [];
    private readonly CancellationTokenSource _stop = new();
    private int _pending;

    /// <returns>False if the register has a request pending, or too many registers have.</returns>
    public bool TryStart(Device device, Message message)
    {
        lock (_lock)
        {
            _byDevice.TryAdd(device.Number, new DeviceRequests());
            DeviceRequests requests = _byDevice[device.Number];
            if (_pending >= MostPending
                || requests.Latest.GetValueOrDefault(message.Register)?.State == RequestState.Pending)
            {
                return false;
            }

            var request = new Request(message) { Time = clock.GetUtcNow(), IsWaiting = !requests.Last.IsCompleted };
            requests.Latest[message.Register] = request;
            requests.Last = RunAfterAsync(requests.Last, device, request);
            _pending++;
            return true;
        }
    }

    /// <summary>Takes every accepted frame, so also the replies that came late or were to <c>set</c>.</summary>
    public void Hear(OpenedFrame frame)
    {
        if (frame.Message.Command == FrameCommand.Reply)
        {
            unanswered.Answered(frame.Device.Number, frame.Message.RequestCounter);
        }

        lock (_lock)
        {
            foreach (Request request in LatestOf(frame.Device.Number))
            {
                request.Hear(frame, clock.GetUtcNow());
            }
        }
    }

    public RequestsSnapshot Find(uint device)
    {
        lock (_lock)
        {
            Request[] latest = [.. LatestOf(device).Select(request => request with { })];
            return new(latest, [.. unanswered.Of(device).Where(write => latest.All(r => r.Counter != write.Counter))]);
        }
    }

    public async ValueTask DisposeAsync()
    {
        await _stop.CancelAsync();
        Task ended;
        lock (_lock)
        {
            ended = Task.WhenAll(_byDevice.Values.Select(requests => requests.Last));
        }

        await ended;
        _stop.Dispose();
    }

    private IEnumerable<Request> LatestOf(uint device) =>
        _byDevice.GetValueOrDefault(device)?.Latest.Values ?? Enumerable.Empty<Request>();

    private async Task RunAfterAsync(Task earlier, Device device, Request request)
    {
        await earlier.ConfigureAwait(ConfigureAwaitOptions.ForceYielding);
        Change(() => request.IsWaiting = false);
        try
        {
            RequestOutcome outcome =
                await send(device, request.Message, counter => Leave(device, request, counter), _stop.Token);
            if (outcome.Reply is { } reply)
            {
                Hear(reply);
            }

            End(request, RequestState.Unanswered, outcome.Failure);
        }
        catch (Exception error) when (error
            is IOException or InvalidDataException or UnauthorizedAccessException or OperationCanceledException)
        {
            if (request.Counter is { } counter)
            {
                unanswered.NeverLeft(device.Number, counter);
            }

            End(request, RequestState.NotSent, error);
        }
    }

    private void Leave(Device device, Request request, ulong counter)
    {
        Change(() => request.Counter = counter);
        if (request.Message.Value is { } value)
        {
            unanswered.Add(new(device.Number, request.Message.Register, $"{value}", counter, clock.GetUtcNow()));
        }
    }

    private void End(Request request, RequestState state, Exception? failure) => Change(() =>
    {
        request.End(state, failure, clock.GetUtcNow());
        _pending--;
    });

    private void Change(Action change)
    {
        lock (_lock)
        {
            change();
        }
    }

    private sealed class DeviceRequests
    {
        public Dictionary<byte, Request> Latest { get; } = [];

        /// <summary>Ends when the request that was made last has.</summary>
        public Task Last { get; set; } = Task.CompletedTask;
    }
}
