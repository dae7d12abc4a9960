using System.Security.Cryptography;

namespace ChaChaFrames.Gateway;

/// <summary>
/// Tells what waited in a broker's queue from what was just published. A queue builds up while a kept session is away,
/// and while acknowledgements stall. It is thread-safe.
/// </summary>
/// <remarks>
/// Under MQTT 5 a message keeps the identifier that its subscription had when it was published. So the connection
/// subscribes under a new one, and the queue ends with the first message that has it. Without identifiers the end is
/// an estimate: the first pause in which the broker could have sent more, or for traffic without pauses a fixed time.
/// </remarks>
internal sealed class Backlog(TimeProvider clock)
{
    public static readonly TimeSpan Stall = TimeSpan.FromSeconds(5);

    private const int LargestIdentifier = 268_435_455;

    private static readonly TimeSpan Pause = TimeSpan.FromSeconds(0.5);
    private static readonly TimeSpan LongestEstimate = TimeSpan.FromSeconds(30);

    private readonly Lock _lock = new();
    private bool _hasIdentifiers = true;

    // From the start, since a session's queue can arrive before the news that there was a session.
    private bool _isDraining = true;
    private long _began;
    private long _lastAcknowledged;
    private int _unacknowledged;

    /// <summary>What to subscribe under, or 0 for no identifier.</summary>
    public uint Identifier { get; private set; }

    public void Connected(bool hasSession, bool hasIdentifiers)
    {
        lock (_lock)
        {
            _hasIdentifiers = hasIdentifiers;
            _isDraining = false;
            if (hasSession)
            {
                Begin();
            }
        }
    }

    /// <returns>Whether the message that has just arrived may have been queued.</returns>
    public bool Arrived(IEnumerable<uint>? identifiers)
    {
        lock (_lock)
        {
            _isDraining = _isDraining && !HasEnded(identifiers ?? []);
            _unacknowledged++;
            return _isDraining;
        }
    }

    /// <summary>To be called before the acknowledgement leaves, since that lets the broker send more.</summary>
    /// <param name="arrival">The clock's timestamp when the message came.</param>
    /// <returns>Whether to subscribe again, under the new <see cref="Identifier"/>.</returns>
    public bool Acknowledging(long arrival)
    {
        lock (_lock)
        {
            _unacknowledged--;
            _lastAcknowledged = clock.GetTimestamp();
            if (clock.GetElapsedTime(Math.Max(arrival, _began)) < Stall)
            {
                return false;
            }

            Begin();
            return _hasIdentifiers;
        }
    }

    private void Begin()
    {
        _isDraining = true;
        _began = clock.GetTimestamp();
        _lastAcknowledged = _began;
        Identifier = _hasIdentifiers ? (uint)RandomNumberGenerator.GetInt32(1, LargestIdentifier) : 0;
    }

    private bool HasEnded(IEnumerable<uint> identifiers)
    {
        if (_hasIdentifiers)
        {
            return identifiers.Contains(Identifier);
        }

        bool paused = _unacknowledged == 0 && clock.GetElapsedTime(_lastAcknowledged) > Pause;
        return paused || clock.GetElapsedTime(_began) > LongestEstimate;
    }
}
