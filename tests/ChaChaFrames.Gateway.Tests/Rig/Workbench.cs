using System.Net;
using System.Net.Sockets;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>A temporary folder with the fixture's devices file, and the processes that a test runs in it.</summary>
internal sealed class Workbench : IDisposable
{
    public const string Files = "--devices devices.json --state state";

    private readonly DirectoryInfo _folder = Directory.CreateTempSubdirectory();
    private readonly List<Child> _children = [];
    private readonly Dictionary<string, Terminal> _terminals = [];
    private readonly Lazy<int> _port = new(FreePort);

    public Workbench() => File.Copy(Fixture("devices-v1.json"), PathOf("devices.json"));

    public string Url => $"mqtt://127.0.0.1:{Port}";

    public int Port => _port.Value;

    public static string Fixture(string name) => Path.Combine(AppContext.BaseDirectory, "Fixtures", name);

    public string PathOf(string name) => Path.Combine(_folder.FullName, name);

    /// <summary>Starts the real tool. The command line is split at spaces.</summary>
    public Child Tool(string commandLine, string password = null) => Start(
        Environment.GetEnvironmentVariable("DOTNET_HOST_PATH") ?? "dotnet",
        [typeof(Forwarder).Assembly.Location, .. commandLine.Split(' ')],
        password);

    /// <summary>Starts a program from Debian, or skips the test.</summary>
    public Child Program(string name, params string[] arguments)
    {
        string path = $"{Environment.GetEnvironmentVariable("PATH")}:/usr/sbin".Split(':')
            .Select(folder => Path.Combine(folder, name)).FirstOrDefault(File.Exists);
        Assert.SkipWhen(path is null, $"{name} is not installed.");
        return Start(path, arguments, null);
    }

    public async Task<Child> StartBrokerAsync(string settings = "allow_anonymous true")
    {
        // Started by root, mosquitto would change to a user who cannot read this folder.
        File.WriteAllText(
            PathOf("mosquitto.conf"), $"user {Environment.UserName}\nlistener {Port} 127.0.0.1\n{settings}\n");
        Child broker = Program("mosquitto", "-c", "mosquitto.conf");
        await broker.SaysAsync(" running");
        return broker;
    }

    /// <summary>Makes two joined pseudo-terminals, node.tty and gateway.tty.</summary>
    public async Task<Child> StartLineAsync()
    {
        Child socat = Program("socat", "-d", "-d", "pty,raw,echo=0,link=node.tty", "pty,raw,echo=0,link=gateway.tty");
        await socat.SaysAsync("starting data transfer loop");
        foreach (string name in (string[])["node.tty", "gateway.tty"])
        {
            _terminals.Add(name, new Terminal(PathOf(name)));
        }

        return socat;
    }

    /// <summary>To be called before socat is killed: its terminals may then be given to another process.</summary>
    public void RemoveLineNames()
    {
        foreach ((string name, Terminal terminal) in _terminals)
        {
            terminal.Dispose();
            File.Delete(PathOf(name));
        }

        _terminals.Clear();
    }

    public Child StartGateway(string options = "") =>
        ToolOn("gateway", $"--broker {Url} --number 7 {options}".TrimEnd());

    public Child StartNode(string interval) =>
        ToolOn("node", $"--devices devices.json --state node-state --number 7 --interval {interval}");

    public Child Request(string request, int timeout = 60) =>
        Tool($"{request} --number 7 --broker {Url} {Files} --timeout {timeout}");

    /// <summary>Hears what travels one way to or from device 7, and publishes the other way.</summary>
    public Task<BrokerConnection> TapAsync(FrameDirection hearing, Action<Frame> heard) => BrokerConnection.OpenAsync(
        new Broker(new Uri(Url)), 7, hearing,
        (result, _) =>
        {
            heard(result.Frame);
            return ValueTask.CompletedTask;
        },
        Wait.Token);

    public void Dispose()
    {
        RemoveLineNames();
        _children.ForEach(child => child.Dispose());
        _folder.Delete(recursive: true);
    }

    private static int FreePort()
    {
        using var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        return ((IPEndPoint)listener.LocalEndpoint).Port;
    }

    private Child ToolOn(string role, string options)
    {
        _terminals.GetValueOrDefault($"{role}.tty")?.EndExclusiveUse();
        return Tool($"{role} --serial {role}.tty {options}");
    }

    private Child Start(string program, string[] arguments, string password)
    {
        _children.Add(new Child(program, arguments, _folder.FullName, password));
        return _children[^1];
    }
}
