using System.CommandLine;
using System.Security.Cryptography;
using System.Security.Cryptography.X509Certificates;
using static ChaChaFrames.Gateway.SharedOptions;
using Arguments = System.CommandLine.ParseResult;

namespace ChaChaFrames.Gateway;

/// <summary>The options that say how to reach the broker.</summary>
internal static class BrokerOptions
{
    public static readonly Option<string> ClientId = Text(
        "--client-id", "NAME", "Keep a session under this name, so the broker queues frames for up to a day offline.");

    private const string PasswordVariable = "CHACHA_FRAMES_PASSWORD";

    private static readonly Option<string> Url =
        Text("--broker", "URL", "mqtt://HOST[:1883], or mqtts://HOST[:8883] for TLS. It must speak MQTT 5.", true);

    private static readonly Option<string> User = Text("--user", "NAME", "The user name at the broker.");
    private static readonly Option<string> PasswordFile = Text(
        "--password-file", "FILE", $"Its first line is the password; 4 KiB at most. Or set {PasswordVariable}.");

    private static readonly Option<string> CaFile =
        Text("--ca-file", "FILE", "PEM certificates to trust for mqtts in place of the system's.");

    private static readonly Option<string> Prefix =
        Text("--prefix", "TEXT", $"Topics are PREFIX/NUMBER/up and /down. [default: {Broker.DefaultPrefix}]");

    public static Command WithBrokerOptions(this Command command)
    {
        Array.ForEach([Url, User, PasswordFile, CaFile, Prefix], command.Add);
        return command;
    }

    public static Broker GetBroker(this Arguments arguments)
    {
        Uri url = ParseUrl(arguments.GetRequiredValue(Url));
        string? user = arguments.GetValue(User)
            ?? (url.UserInfo.Length > 0 ? Uri.UnescapeDataString(url.UserInfo) : null);
        string? passwordFile = arguments.GetValue(PasswordFile);
        string? caFile = arguments.GetValue(CaFile);
        string prefix = arguments.GetValue(Prefix)?.TrimEnd('/') ?? Broker.DefaultPrefix;
        Require(passwordFile is null || user is not null, "--password-file needs --user.");
        Require(caFile is null || url.Scheme == "mqtts", "--ca-file needs a broker URL that starts with mqtts://.");
        Require(
            prefix.Length is > 0 and <= 256 && !prefix.Any(c => c is '+' or '#' || char.IsControl(c)),
            "--prefix must be 1 to 256 characters, with no +, # or control character.");
        return new Broker(url)
        {
            Prefix = prefix,
            User = user,
            Password = passwordFile is null
                ? Environment.GetEnvironmentVariable(PasswordVariable)
                : ReadPassword(passwordFile),
            Authorities = caFile is null ? null : ReadAuthorities(caFile),
            ClientId = arguments.GetValue(ClientId),
        };
    }

    // No message repeats the URL, in case a password was put into it.
    private static Uri ParseUrl(string text)
    {
        Require(
            Uri.TryCreate(text, UriKind.Absolute, out Uri? url)
                && url is { Scheme: "mqtt" or "mqtts", Host.Length: > 0, Port: not 0, PathAndQuery: "/" or "" },
            "--broker must be mqtt://HOST[:PORT] or mqtts://HOST[:PORT].");
        Require(
            !url!.UserInfo.Contains(':'),
            $"Other users can see a password in the URL. Use --password-file or {PasswordVariable}.");
        return url;
    }

    private static string ReadPassword(string path) =>
        new StringReader(TextFile.Read(path, 4096, "4 KiB").Text).ReadLine() is { Length: > 0 } password
            ? password
            : throw new ToolException(ExitCode.BadData, $"The first line of {path}, the password, is empty.");

    private static X509Certificate2Collection ReadAuthorities(string path)
    {
        X509Certificate2Collection authorities = [];
        try
        {
            authorities.ImportFromPem(TextFile.Read(path, 4 * 1024 * 1024, "4 MiB").Text);
        }
        catch (CryptographicException)
        {
            throw new ToolException(ExitCode.BadData, $"A certificate in {path} is damaged.");
        }

        // MQTTnet would take an empty collection to mean the system's roots.
        return authorities.Count > 0
            ? authorities
            : throw new ToolException(ExitCode.BadData, $"{path} holds no PEM certificate.");
    }

    private static void Require(bool condition, string message)
    {
        if (!condition)
        {
            throw new ToolException(ExitCode.Usage, message);
        }
    }
}
