namespace ChaChaFrames.Gateway.Tests;

/// <summary>The page's token, and the real tool behind a proxy and in front of a guarded broker.</summary>
public sealed class AccessTests : PageTest
{
    [Fact]
    public async Task ALinkWithAnOldTokenLeavesTheGoodOne()
    {
        await OpenAsync();
        await Tab.Page.GoToAsync("about:blank");
        await Tab.Page.GoToAsync($"{Url.Split('#')[0]}#token=0123456789abcdef");
        await Tab.ShowsAsync("#broker, h1", @"^Broker connected\|Devices$");
        await Tab.Page.ReloadAsync();
        await Tab.ShowsAsync("#broker, h1", @"^Broker connected\|Devices$");
    }

    [Fact]
    public async Task WithATokenFileThePageNamesThatFile()
    {
        File.WriteAllText(Bench.PathOf("page.key"), "correct-horse-battery");
        Web = Web with { TokenFile = Bench.PathOf("page.key") };
        await StartMonitorAsync();
        await Tab.Page.GoToAsync(Url);
        await Tab.ShowsAsync(".about", "^The token is missing or wrong. It is the first line of page.key, which");
        await Tab.Page.Keyboard.TypeAsync("correct-horse-battery\n");
        await Tab.ShowsAsync("tbody th a", "bts-01");
    }

    // nginx's $host has no port, while the browser's Origin has.
    [Fact]
    public async Task BehindAProxyWithTlsARelayIsSwitchedUnderTheAllowedNameAlone()
    {
        int port = Workbench.FreePort();
        Bench.WriteCertificates("ca");
        File.WriteAllText(Bench.PathOf("nginx.conf"), $$"""
            daemon off; master_process off; pid nginx.pid; error_log stderr notice; events {}
            http {
                access_log off; client_body_temp_path t; proxy_temp_path t;
                fastcgi_temp_path t; uwsgi_temp_path t; scgi_temp_path t;
                server {
                    listen 127.0.0.1:{{port}} ssl; ssl_certificate ca-server.pem; ssl_certificate_key ca-server.key;
                    location / { proxy_pass http://{{Web.Endpoint}}; proxy_set_header Host $host; }
                }
            }
            """);
        await Bench.Program("nginx", "-p", Bench.PathOf(""), "-c", "nginx.conf", "-e", "stderr").SaysAsync("nginx/");
        await StartBrokerAsync();
        Child monitor = Bench.Tool(
            $"monitor --broker {Bench.Url} {Workbench.Files} --web {Web.Endpoint} --web-host station.localhost");
        using PageClient page = await PageClient.OfAsync(monitor);

        Assert.Equal(403, (int)(await Tab.Page.GoToAsync($"https://other.localhost:{port}/")).Status);
        await Tab.Page.GoToAsync($"https://station.localhost:{port}/{page.Url.Fragment}");
        await SwitchOnAsync();
        await monitor.TerminateAsync();
        await Tab.ShowsAsync("#broker, .about .badge", @"^Server lost\|Unknown$");
    }

    [Fact]
    public async Task WithABrokerThatNeedsALoginAndTlsARelayIsSwitched()
    {
        const string Password = "correct horse";
        int port = Workbench.FreePort();
        Bench.WriteCertificates("ca");
        await Bench.Program("mosquitto_passwd", "-c", "-b", "users", "ann", Password).ExitsAsync(0);

        // The test's nodes use the first, open listener.
        await StartBrokerAsync(
            $"listener {port} 127.0.0.1\npassword_file users\ncertfile ca-server.pem\nkeyfile ca-server.key",
            "per_listener_settings true");
        string command = $"monitor --broker mqtts://ann@127.0.0.1:{port} --ca-file ca.pem {Workbench.Files} --web 0";
        await Bench.Tool(command, "wrong").ExitsAsync(3, "refused the user name or password");
        using PageClient page = await PageClient.OfAsync(Bench.Tool(command, Password));
        await Tab.Page.GoToAsync(page.Url.ToString());
        await SwitchOnAsync();
        Assert.DoesNotContain("horse", (await page.SendAsync("api/devices/7")).Body);
    }

    private async Task SwitchOnAsync()
    {
        await Tab.ShowsAsync("#broker", "Broker connected");
        await Tab.GoAsync("#/device/7");
        await Tab.ShowsAsync($"{Relay} .text", "Not reported");
        await Tab.Page.ClickAsync($"{Relay} [value='1']");
        await ReplyAsync(await NextRequestAsync());
        await Tab.ShowsAsync($"{Relay} :is(.text, .request)", @"^On\|Confirmed: On");
    }
}
