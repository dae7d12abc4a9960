using System.CommandLine;
using System.Globalization;
using System.Net;
using static ChaChaFrames.Gateway.CheckedOptions;
using Arguments = System.CommandLine.ParseResult;

namespace ChaChaFrames.Gateway;

/// <summary>The options that say whether and how to serve the page.</summary>
internal sealed class WebOptions(double usualSilence)
{
    private readonly Option<string> _web =
        Text("--web", "[ADDRESS:]PORT", "Serve the web page, on 127.0.0.1 unless an IP address is given.");

    private readonly Option<string[]> _hosts = new("--web-host")
    {
        HelpName = "NAME",
        Description = "A host name by which the page may be reached. Repeat it for more.",
    };

    private readonly Option<string> _tokenFile =
        Text("--web-token-file", "FILE", "Its first line is the page's token, in place of a printed one.");

    private readonly Option<double> _silence = InRange(
        "--silent-after", "SECONDS", "When the page marks a device that sends nothing.",
        0.1, 31_536_000, (double?)usualSilence);

    private readonly Option<double> _patience = ReplyTimeout("How long the page waits for a node's reply.");

    private Option[] Details => [_hosts, _tokenFile, _silence, _patience];

    public void AddTo(Command command) => Array.ForEach([_web, .. Details], command.Add);

    /// <returns>Null without --web.</returns>
    public WebSettings? Read(Arguments arguments)
    {
        if (arguments.GetValue(_web) is not { } address)
        {
            Option? stray = Array.Find(Details, option => arguments.GetResult(option) is { Implicit: false });
            Require(stray is null, $"{stray?.Name} needs --web.");
            return null;
        }

        string[] hosts = arguments.GetValue(_hosts) ?? [];
        Require(
            hosts.All(host => Uri.CheckHostName(host) != UriHostNameType.Unknown),
            "--web-host takes a host name alone, with no scheme or port.");
        return new WebSettings(
            ParseEndpoint(address),
            hosts,
            arguments.GetValue(_tokenFile),
            TimeSpan.FromSeconds(arguments.GetValue(_silence)),
            TimeSpan.FromSeconds(arguments.GetValue(_patience)));
    }

    public static void Announce(string url, WebSettings web)
    {
        Log.Report(new Notice.PageServed(url));
        if (web.TokenFile is not null)
        {
            Log.Write($"It asks for the token, which is the first line of {web.TokenFile}.");
        }

        if (!IPAddress.IsLoopback(web.Endpoint.Address))
        {
            Log.Write("It is plain HTTP, so whoever can listen on the network can take the token.");
        }
    }

    private static IPEndPoint ParseEndpoint(string text)
    {
        int colon = text.LastIndexOf(':');
        string host = colon < 0 ? "localhost" : text[..colon];
        IPAddress? address = IPAddress.Loopback;
        Require(
            ushort.TryParse(text.AsSpan(colon + 1), NumberStyles.None, null, out ushort port)
                && (host == "localhost"
                    || (host.Contains(':') == host.StartsWith('[') && IPAddress.TryParse(host, out address))),
            "--web must be a port, or an IP address and a port, such as 8080, 0.0.0.0:8080 or [::1]:8080.");
        return new IPEndPoint(address!, port);
    }
}
