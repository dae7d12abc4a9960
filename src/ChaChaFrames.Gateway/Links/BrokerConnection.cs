using System.Buffers;
using System.Security.Authentication;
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
    // Keeps each request under 64 KiB or so, and its answer under the packet size that we allow the broker.
    private const int FiltersInOneRequest = 200;

    private readonly IMqttClient _client = new MqttClientFactory().CreateMqttClient();
    private readonly TaskCompletionSource<string> _lost = new(TaskCreationOptions.RunContinuationsAsynchronously);
    private readonly TaskCompletionSource _loggedIn = new(TaskCreationOptions.RunContinuationsAsynchronously);
    private readonly HashSet<string> _oldTopics = [];
    private readonly Broker _broker;
    private readonly Topics _topics;
    private readonly Action<Notice> _report;
    private MqttQualityOfServiceLevel _sendingQuality = MqttQualityOfServiceLevel.AtLeastOnce;

    private BrokerConnection(Broker broker, Topics topics, Action<Notice> report)
    {
        _broker = broker;
        _topics = topics;
        _report = report;
    }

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
            bool onlyQosZero = false;
            foreach (string[] filters in topics.Filters.Chunk(FiltersInOneRequest))
            {
                await connection.GuardAsync(
                    "connect to", async limit => onlyQosZero |= await connection.SubscribeAsync(filters, limit), stop);
            }

            if (onlyQosZero)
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

        _loggedIn.SetResult();
        if (_client.Options.ProtocolVersion == MqttProtocolVersion.V500 && answer.MaximumQoS < _sendingQuality)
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
    private async Task<bool> SubscribeAsync(string[] filters, CancellationToken cancellation)
    {
        var request = new MqttClientSubscribeOptionsBuilder();
        Array.ForEach(filters, filter => request.WithTopicFilter(filter, MqttQualityOfServiceLevel.AtLeastOnce));
        MqttClientSubscribeResult answer = await _client.SubscribeAsync(request.Build(), cancellation);
        if (answer.Items.FirstOrDefault(item => item.ResultCode > MqttClientSubscribeResultCode.GrantedQoS2) is { } no)
        {
            throw new AuthenticationException(
                $"it refused the subscription to {no.TopicFilter.Topic} ({no.ResultCode})");
        }

        bool onlyQosZero = answer.Items.Any(item => item.ResultCode == MqttClientSubscribeResultCode.GrantedQoS0);

        // A 3.1.1 broker has no other way to state its limit.
        if (onlyQosZero && _client.Options.ProtocolVersion != MqttProtocolVersion.V500)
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

        // A kept session keeps its subscriptions too, and MQTT has no way to list them.
        bool counts = _broker.ClientId is null || _topics.Includes(message.Topic);
        if (!counts && _oldTopics.Add(message.Topic))
        {
            _report(new Notice.OldTopic(message.Topic));
            await GuardAsync("unsubscribe from", limit => UnsubscribeAsync(message.Topic, limit), cancellation)
                .ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        }

        await received(
            new Delivery(counts ? Frame.Parse(message.Payload.ToArray()) : null, () => AcknowledgeAsync(arrival)),
            cancellation);
    }

    private async Task AcknowledgeAsync(MqttApplicationMessageReceivedEventArgs arrival)
    {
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
