using System.Net;
using Microsoft.AspNetCore.Http;

namespace ChaChaFrames.Gateway;

/// <summary>
/// Decides who is served. The page's own files hold no data and need no token; everything else does. The token travels
/// in a header and never in a cookie, so a browser does not add it to another site's requests.
/// </summary>
internal sealed class Doorkeeper(string token, WebSettings settings)
{
    private const string Bearer = "Bearer ";

    // Anyone can read this, so it names no folder.
    private string TokenHint => settings.TokenFile is { } file
        ? $"It is the first line of {Path.GetFileName(file)}, which --web-token-file names."
        : $"Open the whole address that chacha-frames printed, or paste {StateFolder.Token} from its state folder.";

    public Task AdmitAsync(HttpContext context, RequestDelegate next)
    {
        IHeaderDictionary headers = context.Response.Headers;
        headers.ContentSecurityPolicy = "default-src 'self'; base-uri 'none'; form-action 'none'; "
            + "frame-ancestors 'none'; require-trusted-types-for 'script'";
        headers.XContentTypeOptions = "nosniff";
        headers.CacheControl = "no-store";

        if (!IsOwnName(context))
        {
            return Refuse(
                context, StatusCodes.Status403Forbidden, "This host name is not allowed. --web-host adds one.");
        }

        if (IsFromAnotherSite(context.Request))
        {
            return Refuse(context, StatusCodes.Status403Forbidden, "Requests from other sites are refused.");
        }

        if (!PageFiles.Has(context.Request.Path) && !HasToken(context.Request))
        {
            headers.WWWAuthenticate = Bearer.Trim();
            return Refuse(context, StatusCodes.Status401Unauthorized, $"The token is missing or wrong. {TokenHint}");
        }

        return next(context);
    }

    public static Task Refuse(HttpContext context, int status, string reason) =>
        Results.Text(reason, statusCode: status).ExecuteAsync(context);

    // Whoever owns another name can point it at this machine, and a browser would then let their scripts in.
    private bool IsOwnName(HttpContext context)
    {
        string host = context.Request.Host.Host;
        return settings.HostNames.Append("localhost").Contains(host, StringComparer.OrdinalIgnoreCase)
            || (IPAddress.TryParse(host, out IPAddress? address)
                && address.MapToIPv6().Equals(context.Connection.LocalIpAddress?.MapToIPv6()));
    }

    private static bool IsFromAnotherSite(HttpRequest request)
    {
        // Browsers send this only to HTTPS and loopback, and Origin to all. A link to the page itself does no harm.
        bool followsLink = request.Path == "/" && request.Headers["Sec-Fetch-Dest"] == "document";
        if (request.Headers["Sec-Fetch-Site"].ToString() is { Length: > 0 } site)
        {
            // The browser's own word holds also behind a proxy that leaves the port out of Host.
            return site is not ("none" or "same-origin") && !followsLink;
        }

        // Behind a proxy that adds TLS, the scheme differs and the host does not.
        return request.Headers.Origin.ToString() is { Length: > 0 } origin
            && !(origin.Split("://") is [_, var host]
                && host.Equals(request.Host.Value, StringComparison.OrdinalIgnoreCase));
    }

    private bool HasToken(HttpRequest request) =>
        request.Headers.Authorization.ToString() is var shown
        && shown.StartsWith(Bearer, StringComparison.OrdinalIgnoreCase)
        && WebToken.Matches(token, shown[Bearer.Length..]);
}
