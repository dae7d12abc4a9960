using System.Net;
using System.Net.Security;
using System.Security.Authentication;
using System.Security.Cryptography.X509Certificates;
using MQTTnet;

namespace ChaChaFrames.Gateway;

/// <summary>Where the broker is, how to log in, and the topics of the frames.</summary>
internal sealed class Broker(Uri url)
{
    public const string DefaultPrefix = "frames";

    public static readonly TimeSpan Timeout = TimeSpan.FromSeconds(15);

    public string Name => $"{url.Scheme}://{url.Host}:{Port}";

    public string Prefix { get; init; } = DefaultPrefix;

    public string? User { get; init; }

    public string? Password { get; init; }

    /// <summary>The only roots to trust, or null for the system's.</summary>
    public X509Certificate2Collection? Authorities { get; init; }

    /// <summary>A name under which the broker keeps the session, and queues frames, between connections.</summary>
    public string? ClientId { get; init; }

    private bool UsesTls => url.Scheme == "mqtts";

    private int Port => url.Port > 0 ? url.Port : UsesTls ? 8883 : 1883;

    /// <summary>The topic of one device, or with null the filter for all.</summary>
    public string Topic(uint? number, FrameDirection direction) =>
        $"{Prefix}/{(object?)number ?? "+"}/{(direction == FrameDirection.FromNode ? "up" : "down")}";

    /// <summary>Subscribes to frames that travel one way, and sends those that travel the other.</summary>
    public Link CreateLink(uint? number, FrameDirection receiving, ResultHandler received, Log log) => new(
        Name,
        async cancellation => await BrokerConnection.OpenAsync(this, number, receiving, received, cancellation),
        log);

    public MqttClientOptions CreateClientOptions() => new()
    {
        ChannelOptions = new MqttClientTcpOptions
        {
            RemoteEndpoint = new DnsEndPoint(url.IdnHost, Port),
            BufferSize = 256 * 1024,
            TlsOptions = new MqttClientTlsOptions
            {
                UseTls = UsesTls,
                TrustChain = Authorities,

                // As in SslStream. MQTTnet's default asks for revocation lists, which a private CA seldom has.
                RevocationMode = X509RevocationMode.NoCheck,
                CertificateValidationHandler = AcceptOrExplain,
            },
        },
        Credentials = User is null
            ? null
            : new MqttClientCredentials(User, Password is null ? null : System.Text.Encoding.UTF8.GetBytes(Password)),
        ClientId = ClientId ?? $"chacha-frames-{Guid.NewGuid():N}",
        CleanSession = ClientId is null,
        SessionExpiryInterval = ClientId is null ? 0 : (uint)TimeSpan.FromDays(1).TotalSeconds,
        AllowPacketFragmentation = false,

        // MQTTnet queues what arrives without limit. These two make the broker bound that queue.
        ReceiveMaximum = 8192,
        MaximumPacketSize = 4096,
    };

    private static bool AcceptOrExplain(MqttClientCertificateValidationEventArgs check) => check.SslPolicyErrors switch
    {
        SslPolicyErrors.None => true,
        SslPolicyErrors.RemoteCertificateNameMismatch =>
            throw new AuthenticationException("its certificate is for another host name"),
        _ => throw new AuthenticationException(
            $"its certificate is not trusted ({check.Chain?.ChainStatus.FirstOrDefault().Status});"
            + " --ca-file names a private CA"),
    };
}
