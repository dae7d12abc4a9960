using System.Buffers;
using System.Security.Authentication;
using MQTTnet;
using MQTTnet.Exceptions;
using MQTTnet.Protocol;

namespace ChaChaFrames.Gateway;

/// <summary>
/// One MQTT session. Given a token, MQTTnet applies no timeout of its own, so every call here brings one.
/// </summary>
internal sealed class BrokerConnection : IConnection
{
    private readonly IMqttClient _client = new MqttClientFactory().CreateMqttClient();
    private readonly TaskCompletionSource _lost = new(TaskCreationOptions.RunContinuationsAsynchronously);
    private readonly Broker _broker;
    private readonly string _sendTopic;

    private BrokerConnection(Broker broker, string sendTopic) => (_broker, _sendTopic) = (broker, sendTopic);

    /// <summary>Connects and subscribes.</summary>
    /// <exception cref="IOException">
    /// It failed. If the login or the certificate was refused, an <see cref="AuthenticationException"/> is inside.
    /// </exception>
    public static async Task<BrokerConnection> OpenAsync(
        Broker broker, uint? number, FrameDirection receiving, ResultHandler received, CancellationToken stop)
    {
        FrameDirection sending = receiving == FrameDirection.ToNode ? FrameDirection.FromNode : FrameDirection.ToNode;
        var connection = new BrokerConnection(broker, broker.Topic(number, sending));

        // MQTTnet acknowledges a message when this returns, so a slow handler slows the broker down.
        connection._client.ApplicationMessageReceivedAsync += message =>
            received(Frame.Parse(message.ApplicationMessage.Payload.ToArray()), stop).AsTask();
        connection._client.DisconnectedAsync += _ => Task.FromResult(connection._lost.TrySetResult());
        try
        {
            await connection.GuardAsync(
                "connect to", limit => connection.ConnectAsync(broker.Topic(number, receiving), limit), stop);
            return connection;
        }
        catch
        {
            await connection.DisposeAsync();
            throw;
        }
    }

    public async Task ReceiveAsync(CancellationToken cancellation)
    {
        await _lost.Task.WaitAsync(cancellation);
        throw new IOException($"Lost the connection to {_broker.Name}.");
    }

    public Task SendAsync(Frame frame, CancellationToken cancellation) =>
        GuardAsync("publish to", limit => PublishAsync(frame, limit), cancellation);

    public async ValueTask DisposeAsync()
    {
        using var limit = new CancellationTokenSource(TimeSpan.FromMilliseconds(500));
        await _client.DisconnectAsync(new MqttClientDisconnectOptions(), limit.Token).WaitAsync(limit.Token)
            .ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);
        _client.Dispose();
    }

    private async Task ConnectAsync(string filter, CancellationToken cancellation)
    {
        MqttClientConnectResultCode code =
            (await _client.ConnectAsync(_broker.CreateClientOptions(), cancellation)).ResultCode;
        if (code is MqttClientConnectResultCode.BadUserNameOrPassword or MqttClientConnectResultCode.NotAuthorized)
        {
            throw new AuthenticationException(_broker switch
            {
                { User: null } or { Password: null } => "it wants a user name and a password",

                // Spaces can be part of a password, so they are sent, and pointed out only if it fails.
                { Password: var password } when password.Trim() != password =>
                    "it refused the user name or password, which starts or ends with white space",
                _ => "it refused the user name or password",
            });
        }

        if (code != MqttClientConnectResultCode.Success)
        {
            throw new MqttCommunicationException($"it answered {code}");
        }

        MqttClientSubscribeResult subscription =
            await _client.SubscribeAsync(filter, MqttQualityOfServiceLevel.AtLeastOnce, cancellation);
        MqttClientSubscribeResultCode granted = subscription.Items.Single().ResultCode;
        if (granted > MqttClientSubscribeResultCode.GrantedQoS2)
        {
            throw new AuthenticationException($"it refused the subscription to {filter} ({granted})");
        }
    }

    private async Task PublishAsync(Frame frame, CancellationToken cancellation)
    {
        var message = new MqttApplicationMessage
        {
            Topic = _sendTopic,
            Payload = new ReadOnlySequence<byte>(frame.Bytes),
            QualityOfServiceLevel = MqttQualityOfServiceLevel.AtLeastOnce,
        };
        MqttClientPublishResult result = await _client.PublishAsync(message, cancellation);
        if (!result.IsSuccess)
        {
            throw new FrameRefusedException($"it refused a frame on {_sendTopic} ({result.ReasonCode})");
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
