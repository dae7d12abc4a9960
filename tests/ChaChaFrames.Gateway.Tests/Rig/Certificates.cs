using System.Net;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;

namespace ChaChaFrames.Gateway.Tests;

internal static class Certificates
{
    /// <summary>Writes an authority, NAME.pem, and its NAME-server.pem and NAME-server.key for 127.0.0.1.</summary>
    public static void WriteCertificates(this Workbench bench, string name)
    {
        Workbench.Locate("mosquitto");
        using ECDsa authorityKey = ECDsa.Create(ECCurve.NamedCurves.nistP256);
        using ECDsa serverKey = ECDsa.Create(ECCurve.NamedCurves.nistP256);
        DateTimeOffset from = DateTimeOffset.UtcNow.AddDays(-1), to = from.AddDays(2);
        var request = new CertificateRequest($"CN={name}", authorityKey, HashAlgorithmName.SHA256);
        request.CertificateExtensions.Add(X509BasicConstraintsExtension.CreateForCertificateAuthority());
        using X509Certificate2 authority = request.CreateSelfSigned(from, to);

        var names = new SubjectAlternativeNameBuilder();
        names.AddIpAddress(IPAddress.Loopback);
        request = new CertificateRequest("CN=broker", serverKey, HashAlgorithmName.SHA256);
        request.CertificateExtensions.Add(names.Build());
        using X509Certificate2 server = request.Create(authority, from, to, [1]);

        File.WriteAllText(bench.PathOf($"{name}.pem"), authority.ExportCertificatePem());
        File.WriteAllText(bench.PathOf($"{name}-server.pem"), server.ExportCertificatePem());
        File.WriteAllText(bench.PathOf($"{name}-server.key"), serverKey.ExportPkcs8PrivateKeyPem());
    }
}
