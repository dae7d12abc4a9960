using System.Runtime.InteropServices;

namespace Shared;

/// <summary>On Linux, .NET takes random numbers and hashes from OpenSSL, and aborts if that does not load.</summary>
internal static class OpenSsl
{
    private static readonly string?[] Versions =
    [
        Environment.GetEnvironmentVariable("DOTNET_OPENSSL_VERSION_OVERRIDE"), "3", "4", "1.1", "1.0.2", "1.0.0", "10",
    ];

    public static bool IsMissing { get; } = OperatingSystem.IsLinux()
        && !Versions.Any(version => version is not null && NativeLibrary.TryLoad($"libssl.so.{version}", out _));

    public static void Require()
    {
        if (IsMissing)
        {
            throw new IOException("On Linux .NET needs OpenSSL, which does not load here. Install libssl3.");
        }
    }
}
