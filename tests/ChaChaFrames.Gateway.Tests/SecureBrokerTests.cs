using System.Security.Cryptography.X509Certificates;
using System.Text;

namespace ChaChaFrames.Gateway.Tests;

public sealed class SecureBrokerTests : IDisposable
{
    private const string Password = "correct hörse";

    private readonly Workbench _bench = new();
    private int _monitors;

    public void Dispose() => _bench.Dispose();

    [Fact]
    public async Task MqttsTakesOnlyTheRightAuthorityHostAndPassword()
    {
        _bench.WriteCertificates("ca");
        _bench.WriteCertificates("other");
        await _bench.Program("mosquitto_passwd", "-c", "-b", "users", "ann", Password).ExitsAsync(0);
        await _bench.StartBrokerAsync("password_file users\ncertfile ca-server.pem\nkeyfile ca-server.key");
        File.WriteAllText(_bench.PathOf("utf8"), Password + "\r\n\r\n", Encoding.UTF8);
        File.WriteAllText(_bench.PathOf("utf16"), Password + "\r\n", Encoding.Unicode);

        await Task.WhenAll(
            Monitor("127.0.0.1", "--ca-file ca.pem --user ann --password-file utf8").SaysAsync("Connected to mqtts"),
            Monitor("127.0.0.1", "--ca-file ca.pem --user ann --password-file utf16").SaysAsync("Connected to mqtts"),
            Monitor("ann@127.0.0.1", "--ca-file ca.pem", Password).SaysAsync("Connected to mqtts"));
        await Task.WhenAll(
            Monitor("ann@127.0.0.1", "--ca-file ca.pem", "wrong").ExitsAsync(3, "refused the user name or password"),
            Monitor("ann@127.0.0.1", "--ca-file ca.pem", Password + " ").ExitsAsync(3, "ends with white space"),
            Monitor("127.0.0.1", "--ca-file ca.pem").ExitsAsync(3, "wants a user name"),
            Monitor("ann@127.0.0.1", "--ca-file other.pem", Password).ExitsAsync(3, "certificate is not trusted"),
            Monitor("127.0.0.1", "--user ann", Password).ExitsAsync(3, "certificate is not trusted"),
            Monitor("ann@localhost", "--ca-file ca.pem", Password).ExitsAsync(3, "for another host name"));
    }

    [Theory]
    [InlineData("mqtts", "mqtt")]
    [InlineData("wss", "websockets")]
    public async Task AClientCertificateIsShownAndItsLackIsNamed(string scheme, string protocol)
    {
        _bench.WriteCertificates("ca");
        _bench.WriteCertificates("other");
        await StartBrokerAsync(
            protocol, "cafile ca.pem\ncertfile ca-server.pem\nkeyfile ca-server.key\nrequire_certificate true");
        File.WriteAllText(
            _bench.PathOf("both.pem"),
            File.ReadAllText(_bench.PathOf("ca-server.key")) + "\r\n"
                + File.ReadAllText(_bench.PathOf("ca-server.pem")),
            Encoding.UTF8);

        const string Own = "--cert-file ca-server.pem --cert-key-file ca-server.key";
        await Task.WhenAll(
            Monitor("127.0.0.1", $"--ca-file ca.pem {Own}", scheme: scheme).SaysAsync($"Connected to {scheme}"),
            Monitor("127.0.0.1", "--ca-file ca.pem --cert-file both.pem", scheme: scheme).SaysAsync("Connected"),
            Monitor("127.0.0.1", $"--ca-file other.pem {Own}", scheme: scheme).ExitsAsync(3, "is not trusted"),
            Monitor("localhost", $"--ca-file ca.pem {Own}", scheme: scheme).ExitsAsync(3, "for another host name"));

        X509Certificate2Collection roots = [];
        roots.ImportFromPemFile(_bench.PathOf("ca.pem"));
        Assert.Contains("TLS certificate. It may want a client certificate", await FailureAsync(scheme, roots));
        Assert.Contains($"A port with TLS needs {scheme}://", await FailureAsync(scheme[..^1]));
    }

    [Theory]
    [InlineData("mqtt", "mqtt")]
    [InlineData("ws", "websockets")]
    public async Task FramesPassOverAPlainPortAndTlsOnItIsNamed(string scheme, string protocol)
    {
        await StartBrokerAsync(protocol, "");
        var broker = new Broker(new Uri($"{scheme}://127.0.0.1:{_bench.Port}{(scheme == "ws" ? "/mqtt" : "")}"));
        Child monitor = _bench.Tool($"monitor --broker {broker.Url} {Workbench.Files}");
        await monitor.SaysAsync("Connected");
        await using BrokerConnection gateway = await ConnectAsync(broker);
        await gateway.SendAsync(_bench.Readings(1)[0], Wait.Token);
        await monitor.PrintsAsync("relay1");

        Assert.Contains(
            $"TLS handshake failed. A port without TLS needs {scheme}://", await FailureAsync($"{scheme}s"));
    }

    [Fact]
    public async Task APublishThatTheBrokerRefusesIsReported()
    {
        File.WriteAllText(_bench.PathOf("acl"), "topic read #\n");
        await _bench.StartBrokerAsync("allow_anonymous true\nacl_file acl");
        await _bench.Request("get relay1 --prefix site/a").ExitsAsync(3, "refused a frame on site/a/7/down");
    }

    private static Task<BrokerConnection> ConnectAsync(Broker broker) =>
        broker.ConnectAsync(7, FrameDirection.ToNode, (_, _) => ValueTask.CompletedTask, _ => { }, Wait.Token);

    // mosquitto 2.0 does not start with WebSockets alone, so there is a second, plain listener.
    private Task<Child> StartBrokerAsync(string protocol, string settings) => _bench.StartBrokerAsync(
        $"protocol {protocol}\nsocket_domain ipv4\n{settings}\nallow_anonymous true\n"
        + $"listener {Workbench.FreePort()} 127.0.0.1");

    private async Task<string> FailureAsync(string scheme, X509Certificate2Collection roots = null) =>
        (await Assert.ThrowsAsync<IOException>(
            () => ConnectAsync(new Broker(new Uri($"{scheme}://127.0.0.1:{_bench.Port}")) { Authorities = roots })))
                .Message;

    private Child Monitor(string host, string options, string password = null, string scheme = "mqtts") => _bench.Tool(
        $"monitor --broker {scheme}://{host}:{_bench.Port} --devices devices.json --state s{_monitors++} {options}",
        password);
}
