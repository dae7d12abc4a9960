using System.Buffers;
using System.Security.Authentication;
using System.Text;
using MQTTnet;
using MQTTnet.Exceptions;
using MQTTnet.Formatter;
using MQTTnet.Protocol;

namespace ChaChaFrames.Gateway;

/// <summary>
/// One MQTT connection. Given a token, MQTTnet applies no timeout of its own, so every call here brings one.
/// </summary>
internal sealed class BrokerConnection : IConnection
{
    // Keeps each answer under the packet size that we allow the broker.
    private const int MostFiltersInOneRequest = 200;

    // A 3.1.1 broker cannot state its limit on packets, but one that takes every frame takes this much.
    private const int SafePacketSize = Frame.DefaultMaxDataLength;

    private readonly IMqttClient _client = new MqttClientFactory().CreateMqttClient();
    private readonly TaskCompletionSource<string> _lost = new(TaskCreationOptions.RunContinuationsAsynchronously);
    private readonly TaskCompletionSource _loggedIn = new(TaskCreationOptions.RunContinuationsAsynchronously);
    private readonly HashSet<string> _oldTopics = [];
    private readonly Broker _broker;
    private readonly Topics _topics;
    private readonly Action<Notice> _report;
    private readonly Backlog _backlog;
    private long _largestPacket = long.MaxValue;
    private MqttQualityOfServiceLevel _sendingQuality = MqttQualityOfServiceLevel.AtLeastOnce;

    private BrokerConnection(Broker broker, Topics topics, Action<Notice> report)
    {
        _broker = broker;
        _topics = topics;
        _report = report;
        _backlog = new Backlog(broker.Clock);
    }

    private bool IsVersion5 => _client.Options.ProtocolVersion == MqttProtocolVersion.V500;

    /// <summary>Connects and subscribes.</summary>
    /// <exception cref="IOException">
    /// It failed. If the login or the certificate was refused, an <see cref="AuthenticationException"/> is inside.
    /// </exception>
    public static async Task<BrokerConnection> OpenAsync(
        Broker broker, Topics topics, DeliveryHandler received, Action<Notice> report, CancellationToken stop)
    {
        var connection = new BrokerConnection(broker, topics, report);
        connection._client.ApplicationMessageReceivedAsync +=
            message => connection.DeliverAsync(message, received, stop);
        connection._client.DisconnectedAsync += connection.NoteLoss;
        try
        {
            await connection.GuardAsync("connect to", connection.ConnectAsync, stop);
            if (await connection.SubscribeToAllAsync(stop))
            {
                report(new Notice.OnlyQosZero(broker.Name));
            }

            return connection;
        }
        catch
        {
            await connection.DisposeAsync();
            throw;
        }
    }

    public async Task ReceiveAsync(CancellationToken cancellation) =>
        throw new IOException($"Lost the connection to {_broker.Name}{await _lost.Task.WaitAsync(cancellation)}.");

    public Task SendAsync(Frame frame, CancellationToken cancellation) =>
        GuardAsync("publish to", limit => PublishAsync(frame, limit), cancellation);

    public async ValueTask DisposeAsync()
    {
        using var limit = new CancellationTokenSource(TimeSpan.FromMilliseconds(500));
        await _client.DisconnectAsync(new MqttClientDisconnectOptions(), limit.Token).WaitAsync(limit.Token)
            .ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        _client.Dispose();
        _lost.TrySetResult("");
    }

    private async Task ConnectAsync(CancellationToken cancellation)
    {
        MqttClientConnectResult? answer =
            await BrokerLogin.ConnectAsync(_client, _broker, _broker.Version ?? MqttProtocolVersion.V500, cancellation);
        if (answer is null && _broker.Version is null)
        {
            answer = await BrokerLogin.ConnectAsync(_client, _broker, MqttProtocolVersion.V311, cancellation);
        }

        if (answer is null)
        {
            throw new AuthenticationException("it refused this version of MQTT");
        }

        _backlog.Connected(answer.IsSessionPresent, IsVersion5 && answer.SubscriptionIdentifiersAvailable);
        _largestPacket = answer.MaximumPacketSize is { } size and > 0 ? size : long.MaxValue;
        _loggedIn.SetResult();
        if (IsVersion5 && answer.MaximumQoS < _sendingQuality)
        {
            _sendingQuality = answer.MaximumQoS;
        }

        if (answer.ServerKeepAlive > 0 && answer.ServerKeepAlive < Broker.KeepAlive.TotalSeconds)
        {
            _ = KeepAliveAsync(TimeSpan.FromSeconds(answer.ServerKeepAlive));
        }

        if (_broker.ClientId is not null && !answer.IsSessionPresent)
        {
            _report(new Notice.NoSession(_broker.Name, _broker.ClientId));
        }

        // MQTTnet gives 0 also where the broker named no lifetime.
        if (_broker.ClientId is not null && answer.SessionExpiryInterval is { } seconds and > 0
            && seconds < Broker.SessionLifetime.TotalSeconds)
        {
            _report(new Notice.ShortSession(_broker.Name, TimeSpan.FromSeconds(seconds)));
        }
    }

    /// <returns>Whether the broker granted only QoS 0.</returns>
    private async Task<bool> SubscribeToAllAsync(CancellationToken cancellation)
    {
        // A request has at most 13 bytes of its own, and each filter 3 besides its text.
        long room = (IsVersion5 ? _largestPacket : SafePacketSize) - 13;
        int longest = _topics.Filters.DefaultIfEmpty("").Max(Encoding.UTF8.GetByteCount) + 3;
        bool onlyQosZero = false;
        foreach (string[] filters in _topics.Filters.Chunk((int)Math.Clamp(room / longest, 1, MostFiltersInOneRequest)))
        {
            await GuardAsync(
                "connect to", async limit => onlyQosZero |= await SubscribeAsync(filters, limit), cancellation);
        }

        return onlyQosZero;
    }

    private async Task SubscribeAgainAsync()
    {
        try
        {
            await SubscribeToAllAsync(CancellationToken.None);
        }
        catch (IOException)
        {
            _lost.TrySetResult("");
        }
    }

    private async Task<bool> SubscribeAsync(string[] filters, CancellationToken cancellation)
    {
        var request = new MqttClientSubscribeOptionsBuilder();
        Array.ForEach(filters, filter => request.WithTopicFilter(filter, MqttQualityOfServiceLevel.AtLeastOnce));
        MqttClientSubscribeOptions options = request.Build();
        options.SubscriptionIdentifier = _backlog.Identifier;
        MqttClientSubscribeResult answer = await _client.SubscribeAsync(options, cancellation);
        if (answer.Items.FirstOrDefault(item => item.ResultCode > MqttClientSubscribeResultCode.GrantedQoS2) is { } no)
        {
            throw new AuthenticationException(
                $"it refused the subscription to {no.TopicFilter.Topic} ({no.ResultCode})");
        }

        bool onlyQosZero = answer.Items.Any(item => item.ResultCode == MqttClientSubscribeResultCode.GrantedQoS0);

        // A 3.1.1 broker has no other way to state its limit.
        if (onlyQosZero && !IsVersion5)
        {
            _sendingQuality = MqttQualityOfServiceLevel.AtMostOnce;
        }

        return onlyQosZero;
    }

    private async Task UnsubscribeAsync(string topic, CancellationToken cancellation)
    {
        // What a session has queued can arrive before MQTTnet counts itself as connected.
        await _loggedIn.Task.WaitAsync(cancellation);
        await _client.UnsubscribeAsync(
            new MqttClientUnsubscribeOptions { TopicFilters = [.. Topics.FiltersThatBring(topic)] }, cancellation);
    }

    // MQTTnet reads the keep-alive that a broker imposes, and then pings at the one that it asked for.
    private async Task KeepAliveAsync(TimeSpan period)
    {
        try
        {
            while (await Task.WhenAny(_lost.Task, Task.Delay(period / 2)) != _lost.Task)
            {
                await GuardAsync("ping", _client.PingAsync, CancellationToken.None);
            }
        }
        catch (IOException)
        {
            _lost.TrySetResult("");
        }
    }

    private async Task DeliverAsync(
        MqttApplicationMessageReceivedEventArgs arrival, DeliveryHandler received, CancellationToken cancellation)
    {
        arrival.AutoAcknowledge = false;
        MqttApplicationMessage message = arrival.ApplicationMessage;
        long time = _broker.Clock.GetTimestamp();

        // What a broker retains it hands to each new subscription, however old it is.
        bool wasQueued = _backlog.Arrived(message.Retain ? null : message.SubscriptionIdentifiers) || message.Retain;

        // A kept session keeps its subscriptions too, and MQTT has no way to list them.
        bool counts = _broker.ClientId is null || _topics.Includes(message.Topic);
        if (!counts && _oldTopics.Add(message.Topic))
        {
            _report(new Notice.OldTopic(message.Topic));
            await GuardAsync("unsubscribe from", limit => UnsubscribeAsync(message.Topic, limit), cancellation)
                .ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        }

        ParseResult? result = counts ? Frame.Parse(message.Payload.ToArray()) : null;
        await received(
            new Delivery(result, () => AcknowledgeAsync(arrival, time), Topics.NumberIn(message.Topic), wasQueued),
            cancellation);
    }

    private async Task AcknowledgeAsync(MqttApplicationMessageReceivedEventArgs arrival, long time)
    {
        if (_backlog.Acknowledging(time))
        {
            _ = SubscribeAgainAsync();
        }

        // As a task, because MQTTnet throws whatever a closed client happens to cause, some of it at once.
        await SendAsync().ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);

        async Task SendAsync()
        {
            if (!_lost.Task.IsCompleted)
            {
                await arrival.AcknowledgeAsync(CancellationToken.None);
            }
        }
    }

    private Task NoteLoss(MqttClientDisconnectedEventArgs loss)
    {
        // A refused attempt raises this event too, and may be followed by one with the older version.
        if (loss.ClientWasConnected)
        {
            _lost.TrySetResult(loss.Reason switch
            {
                MqttClientDisconnectReason.SessionTakenOver =>
                    $": another process has the client ID {_broker.ClientId}",
                > MqttClientDisconnectReason.UnspecifiedError => $": it said {loss.Reason}",
                _ when _broker.ClientId is not null =>
                    $". If this repeats, another process may have the client ID {_broker.ClientId}",
                _ => "",
            });
        }

        return Task.CompletedTask;
    }

    private async Task PublishAsync(Frame frame, CancellationToken cancellation)
    {
        // A PUBLISH has at most 8 bytes of its own. A broker answers one that is too large by hanging up.
        if (8 + Encoding.UTF8.GetByteCount(_topics.Outgoing!) + frame.Bytes.Length > _largestPacket)
        {
            string reason = $"a frame of {frame.Bytes.Length} bytes does not fit its packets of {_largestPacket}";
            throw new FrameRefusedException(reason) { IsFinal = true };
        }

        var message = new MqttApplicationMessage
        {
            Topic = _topics.Outgoing,
            Payload = new ReadOnlySequence<byte>(frame.Bytes),
            QualityOfServiceLevel = _sendingQuality,
        };
        MqttClientPublishResult result = await _client.PublishAsync(message, cancellation);
        if (!result.IsSuccess)
        {
            throw new FrameRefusedException($"it refused a frame on {message.Topic} ({result.ReasonCode})");
        }
    }

    private async Task GuardAsync(string action, Func<CancellationToken, Task> call, CancellationToken cancellation)
    {
        using var limit = CancellationTokenSource.CreateLinkedTokenSource(cancellation);
        limit.CancelAfter(Broker.Timeout);
        try
        {
            await call(limit.Token).WaitAsync(limit.Token);
        }
        catch (Exception error) when (error is MqttCommunicationException or MqttProtocolViolationException
            or AuthenticationException or OperationCanceledException or InvalidOperationException or IOException)
        {
            cancellation.ThrowIfCancellationRequested();
            Exception cause = error.GetBaseException();
            string reason = limit.IsCancellationRequested ? "it did not answer" : cause.Message.TrimEnd('.');
            throw new IOException($"Cannot {action} {_broker.Name}: {reason}.", cause);
        }
    }
}
