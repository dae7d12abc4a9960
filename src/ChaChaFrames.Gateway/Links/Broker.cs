using System.Net;
using System.Security.Cryptography.X509Certificates;
using MQTTnet;
using MQTTnet.Formatter;

namespace ChaChaFrames.Gateway;

/// <summary>Where the broker is, and how to log in.</summary>
internal sealed record Broker(Uri Url)
{
    public static readonly TimeSpan Timeout = TimeSpan.FromSeconds(15);
    public static readonly TimeSpan KeepAlive = TimeSpan.FromSeconds(15);
    public static readonly TimeSpan SessionLifetime = TimeSpan.FromDays(1);

    public string Name => $"{Url.Scheme}://{Url.Host}:{Port}";

    public string Prefix { get; init; } = Topics.DefaultPrefix;

    public string? User { get; init; }

    public string? Password { get; init; }

    /// <summary>The only roots to trust, or null for the system's.</summary>
    public X509Certificate2Collection? Authorities { get; init; }

    /// <summary>The client's own certificate, with its private key.</summary>
    public X509Certificate2? Certificate { get; init; }

    /// <summary>A name under which the broker keeps the session, and queues frames, between connections.</summary>
    public string? ClientId { get; init; }

    /// <summary>Null asks for MQTT 5, and for 3.1.1 if the broker answers that it has no 5.</summary>
    public MqttProtocolVersion? Version { get; init; }

    /// <summary>What dates the messages that arrive.</summary>
    public TimeProvider Clock { get; init; } = TimeProvider.System;

    public bool UsesTls => Url.Scheme is "mqtts" or "wss";

    public bool UsesWebSocket => Url.Scheme is "ws" or "wss";

    // Uri knows the usual ports of ws and wss.
    private int Port => Url.Port > 0 ? Url.Port : MqttPort;

    private int MqttPort => UsesTls ? 8883 : 1883;

    /// <summary>A link that leaves it to the handler to acknowledge each message.</summary>
    public Link CreateLink(Topics topics, DeliveryHandler received, Action<Notice> report) => new(
        Name, async stop => await BrokerConnection.OpenAsync(this, topics, received, report, stop), report);

    /// <summary>Hears one device's frames that travel one way, and sends those that travel the other.</summary>
    public Link CreateLink(uint number, FrameDirection receiving, ResultHandler received, Action<Notice> report) =>
        CreateLink(Topics.OfDevice(Prefix, number, receiving), Acknowledging(received), report);

    /// <summary>As <see cref="CreateLink(uint, FrameDirection, ResultHandler, Action{Notice})"/>, only once.</summary>
    public Task<BrokerConnection> ConnectAsync(
        uint number, FrameDirection receiving, ResultHandler received, Action<Notice> report, CancellationToken stop) =>
        BrokerConnection.OpenAsync(
            this, Topics.OfDevice(Prefix, number, receiving), Acknowledging(received), report, stop);

    public MqttClientOptions CreateClientOptions(MqttProtocolVersion version, BrokerTls tls)
    {
        var options = new MqttClientOptions
        {
            ProtocolVersion = version,
            ChannelOptions = CreateChannelOptions(tls.CreateOptions()),
            Credentials = User is null
                ? null
                : new MqttClientCredentials(
                    User, Password is null ? null : System.Text.Encoding.UTF8.GetBytes(Password)),
            ClientId = ClientId ?? $"chacha-frames-{Guid.NewGuid():N}",
            CleanSession = ClientId is null,
            KeepAlivePeriod = KeepAlive,
            AllowPacketFragmentation = false,
        };
        if (version == MqttProtocolVersion.V500)
        {
            options.SessionExpiryInterval = ClientId is null ? 0 : (uint)SessionLifetime.TotalSeconds;

            // MQTTnet queues what arrives without limit. These two make the broker bound that queue.
            options.ReceiveMaximum = 8192;
            options.MaximumPacketSize = 4096;
        }

        return options;
    }

    // A record would print every property, the password too.
    public override string ToString() => Name;

    private static DeliveryHandler Acknowledging(ResultHandler received) => async (delivery, cancellation) =>
    {
        if (delivery.Result is { } result)
        {
            await received(result, cancellation);
        }

        await delivery.Acknowledge();
    };

    private IMqttClientChannelOptions CreateChannelOptions(MqttClientTlsOptions tls) => UsesWebSocket
        ? new MqttClientWebSocketOptions { Uri = Name + Url.PathAndQuery, TlsOptions = tls }
        : new MqttClientTcpOptions
        {
            RemoteEndpoint = new DnsEndPoint(Url.IdnHost, Port),
            BufferSize = 256 * 1024,
            TlsOptions = tls,
        };
}
