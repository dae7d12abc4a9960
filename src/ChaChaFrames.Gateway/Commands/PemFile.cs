using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;

namespace ChaChaFrames.Gateway;

/// <summary>The certificates that the options for TLS name.</summary>
internal static class PemFile
{
    public static X509Certificate2Collection ReadAuthorities(string path)
    {
        X509Certificate2Collection authorities = [];
        try
        {
            authorities.ImportFromPem(Read(path));
        }
        catch (CryptographicException)
        {
            throw new InvalidDataException($"A certificate in {path} is damaged.");
        }

        if (authorities.Count == 0)
        {
            throw new InvalidDataException($"{path} holds no PEM certificate.");
        }

        return authorities;
    }

    public static X509Certificate2 ReadCertificate(string path, string? keyPath)
    {
        string pem = Read(path);
        try
        {
            // Windows cannot use a key for TLS that is only in memory, as one from PEM is.
            using var parsed = X509Certificate2.CreateFromPem(pem, keyPath is null ? pem : Read(keyPath));
            return X509CertificateLoader.LoadPkcs12(parsed.Export(X509ContentType.Pkcs12), password: null);
        }
        catch (Exception error) when (error is CryptographicException or ArgumentException)
        {
            throw new InvalidDataException(
                $"{path} must hold a PEM certificate, and {keyPath ?? "it or --cert-key-file"} the unencrypted "
                + "private key that belongs to it.");
        }
    }

    private static string Read(string path) => UserFile.Read(path, maxKiB: 4096).Text;
}
