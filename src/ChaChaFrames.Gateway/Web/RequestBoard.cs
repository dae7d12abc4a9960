namespace ChaChaFrames.Gateway;

internal enum RequestState
{
    Pending,
    Confirmed,
    Refused,

    /// <summary>It left, or may have, and so it may still take effect.</summary>
    Unanswered,
    NotSent,
}

/// <param name="Request">What was asked.</param>
/// <param name="State">How that stands.</param>
/// <param name="Time">Since when.</param>
/// <param name="Answer">The value in the node's reply, which need not be the one that was asked for.</param>
/// <param name="Failure">What stopped the request or the wait, if something did.</param>
internal sealed record RequestSnapshot(
    Message Request, RequestState State, DateTimeOffset Time, RegisterValue? Answer = null, Exception? Failure = null);

/// <summary>
/// Runs requests in the background, and remembers the last for each register, so that every browser sees the same. It
/// is thread-safe.
/// </summary>
internal sealed class RequestBoard(
    Func<Device, Message, CancellationToken, Task<RequestOutcome>> send, TimeProvider clock) : IAsyncDisposable
{
    // Each holds a connection to the broker.
    public const int MostPending = 32;

    private readonly Lock _lock = new();
    private readonly Dictionary<(uint Device, byte Register), RequestSnapshot> _latest = [];
    private readonly Dictionary<(uint Device, byte Register), Task> _pending = [];
    private readonly CancellationTokenSource _stop = new();

    /// <returns>False if the register has a request pending, or too many registers have.</returns>
    public bool TryStart(Device device, Message request)
    {
        (uint, byte) key = (device.Number, request.Register);
        lock (_lock)
        {
            if (_pending.Count >= MostPending || _pending.ContainsKey(key))
            {
                return false;
            }

            _latest[key] = new(request, RequestState.Pending, clock.GetUtcNow());
            _pending[key] = Task.Run(async () =>
            {
                RequestSnapshot result = await SendAsync(device, request);
                lock (_lock)
                {
                    _latest[key] = result;
                    _pending.Remove(key);
                }
            });
            return true;
        }
    }

    public RequestSnapshot? Find(uint device, byte register)
    {
        lock (_lock)
        {
            return _latest.GetValueOrDefault((device, register));
        }
    }

    public async ValueTask DisposeAsync()
    {
        await _stop.CancelAsync();
        Task ended;
        lock (_lock)
        {
            ended = Task.WhenAll(_pending.Values);
        }

        await ended;
        _stop.Dispose();
    }

    private async Task<RequestSnapshot> SendAsync(Device device, Message request)
    {
        try
        {
            RequestOutcome outcome = await send(device, request, _stop.Token);
            RequestState state = outcome.Reply is not { } reply ? RequestState.Unanswered
                : reply.Message.Value is null ? RequestState.Refused
                : RequestState.Confirmed;
            return new(request, state, clock.GetUtcNow(), outcome.Reply?.Message.Value, outcome.Failure);
        }
        catch (Exception error) when (error
            is IOException or InvalidDataException or UnauthorizedAccessException or OperationCanceledException)
        {
            return new(request, RequestState.NotSent, clock.GetUtcNow(), Failure: error);
        }
    }
}
