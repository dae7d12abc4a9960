using System.CommandLine;
using MQTTnet.Formatter;
using static ChaChaFrames.Gateway.CheckedOptions;
using Arguments = System.CommandLine.ParseResult;

namespace ChaChaFrames.Gateway;

/// <summary>The options that say how to reach the broker.</summary>
internal static class BrokerOptions
{
    public static readonly Option<string> ClientId = Text(
        "--client-id", "NAME", "Keep a session under this name, so the broker queues frames for up to a day offline.");

    private const string PasswordVariable = "CHACHA_FRAMES_PASSWORD";

    private static readonly Option<string> Url = Text(
        "--broker", "URL", "mqtt://HOST[:1883] or ws://HOST[:80][/PATH]; with TLS, mqtts:// or wss://.", true);

    private static readonly Option<string> Version = Text(
        "--mqtt-version", "5|3.1.1", "By default 5, or 3.1.1 if the broker answers that it lacks 5.");

    private static readonly Option<string> User = Text("--user", "NAME", "The user name at the broker.");
    private static readonly Option<string> PasswordFile = Text(
        "--password-file", "FILE", $"Its first line is the password; 4 KiB at most. Or set {PasswordVariable}.");

    private static readonly Option<string> CaFile =
        Text("--ca-file", "FILE", "PEM certificates to trust for TLS in place of the system's.");

    private static readonly Option<string> CertFile =
        Text("--cert-file", "FILE", "A PEM client certificate to show to the broker.");

    private static readonly Option<string> CertKeyFile =
        Text("--cert-key-file", "FILE", "Its unencrypted PEM private key, unless that is in the same file.");

    private static readonly Option<string> Prefix =
        Text("--prefix", "TEXT", $"Topics are PREFIX/NUMBER/up and /down. [default: {Topics.DefaultPrefix}]");

    public static Command WithBrokerOptions(this Command command)
    {
        Array.ForEach([Url, User, PasswordFile, CaFile, CertFile, CertKeyFile, Prefix, Version], command.Add);
        return command;
    }

    public static Broker GetBroker(this Arguments arguments)
    {
        Uri url = ParseUrl(arguments.GetRequiredValue(Url));
        string? user = arguments.GetValue(User)
            ?? (url.UserInfo.Length > 0 ? Uri.UnescapeDataString(url.UserInfo) : null);
        string? passwordFile = arguments.GetValue(PasswordFile);
        string? caFile = arguments.GetValue(CaFile);
        string? certFile = arguments.GetValue(CertFile);
        string? certKeyFile = arguments.GetValue(CertKeyFile);
        string prefix = arguments.GetValue(Prefix)?.TrimEnd('/') ?? Topics.DefaultPrefix;
        Require(passwordFile is null || user is not null, "--password-file needs --user.");
        Require(
            (caFile ?? certFile) is null || new Broker(url).UsesTls,
            $"{(caFile is null ? CertFile : CaFile).Name} needs a broker URL that starts with mqtts:// or wss://.");
        Require(certKeyFile is null || certFile is not null, "--cert-key-file needs --cert-file.");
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
            Authorities = caFile is null ? null : PemFile.ReadAuthorities(caFile),
            Certificate = certFile is null ? null : PemFile.ReadCertificate(certFile, certKeyFile),
            ClientId = arguments.GetValue(ClientId),
            Version = arguments.GetValue(Version) switch
            {
                null => null,
                "5" or "5.0" => MqttProtocolVersion.V500,
                "3.1.1" => MqttProtocolVersion.V311,
                _ => throw new ToolException(ExitCode.Usage, "--mqtt-version must be 5 or 3.1.1."),
            },
        };
    }

    // No message repeats the URL, in case a password was put into it.
    private static Uri ParseUrl(string text)
    {
        Require(
            Uri.TryCreate(text, UriKind.Absolute, out Uri? url)
                && url is { Host.Length: > 0, Port: not 0 }
                    and ({ Scheme: "mqtt" or "mqtts", PathAndQuery: "/" or "" } or { Scheme: "ws" or "wss" }),
            "--broker must be mqtt://HOST[:PORT] or ws://HOST[:PORT][/PATH], or the same with mqtts or wss.");
        Require(
            !url!.UserInfo.Contains(':'),
            $"Other users can see a password in the URL. Use --password-file or {PasswordVariable}.");
        return url;
    }

    private static string ReadPassword(string path)
    {
        string password = UserFile.ReadFirstLine(path);
        if (password.Length == 0)
        {
            throw new ToolException(ExitCode.BadData, $"The first line of {path}, the password, is empty.");
        }

        return password;
    }
}
