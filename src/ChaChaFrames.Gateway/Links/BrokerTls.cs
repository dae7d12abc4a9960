using System.Net.Security;
using System.Security.Cryptography.X509Certificates;
using MQTTnet;

namespace ChaChaFrames.Gateway;

/// <summary>The TLS of one attempt to connect. It remembers how far the handshake came, to explain a failure.</summary>
internal sealed class BrokerTls(Broker broker)
{
    public bool SawCertificate { get; private set; }

    /// <summary>Why the broker's certificate was refused, if it was.</summary>
    public string? Complaint { get; private set; }

    public MqttClientTlsOptions CreateOptions() => new()
    {
        UseTls = broker.UsesTls,

        // As in SslStream. MQTTnet's default asks for revocation lists, which a private CA seldom has.
        RevocationMode = X509RevocationMode.NoCheck,
        CertificateValidationHandler = check =>
        {
            SawCertificate = true;
            Complaint = FindFault(check);
            return Complaint is null;
        },
        ClientCertificatesProvider = broker.Certificate is { } own
            ? new DefaultMqttCertificatesProvider(new X509Certificate2Collection(own))
            : null,
    };

    private string? FindFault(MqttClientCertificateValidationEventArgs check)
    {
        if (check is not { Certificate: X509Certificate2 certificate, Chain: { } chain })
        {
            return "it showed no certificate";
        }

        bool trusted = !check.SslPolicyErrors.HasFlag(SslPolicyErrors.RemoteCertificateChainErrors);
        if (broker.Authorities is { } roots)
        {
            // MQTTnet's own option for roots does nothing over WebSockets. This chain's policy already has the
            // broker's intermediates, and demands a certificate that is meant for servers.
            chain.ChainPolicy.TrustMode = X509ChainTrustMode.CustomRootTrust;
            chain.ChainPolicy.CustomTrustStore.AddRange(roots);
            trusted = chain.Build(certificate);
        }

        if (!trusted)
        {
            return $"its certificate is not trusted ({chain.ChainStatus.FirstOrDefault().Status});"
                + " --ca-file names a private CA";
        }

        return check.SslPolicyErrors.HasFlag(SslPolicyErrors.RemoteCertificateNameMismatch)
            ? "its certificate is for another host name"
            : null;
    }
}
