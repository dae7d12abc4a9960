using System.Net.NetworkInformation;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>A temporary folder with the fixture's devices file, and the processes that a test runs in it.</summary>
internal sealed class Workbench : IDisposable
{
    public const string Files = "--devices devices.json --state state";

    private static int _lastPort = Random.Shared.Next(12_000, 30_000);

    private readonly DirectoryInfo _folder = Directory.CreateTempSubdirectory();
    private readonly List<Child> _children = [];
    private readonly Dictionary<string, Terminal> _terminals = [];
    private readonly Lazy<int> _port = new(FreePort);

    public Workbench() => File.Copy(Fixture("devices-v1.json"), PathOf("devices.json"));

    public string Url => $"mqtt://127.0.0.1:{Port}";

    public int Port => _port.Value;

    public Broker Broker => new(new Uri(Url));

    public static string ToolPath => typeof(Forwarder).Assembly.Location;

    public static string Fixture(string name) => Path.Combine(AppContext.BaseDirectory, "Fixtures", name);

    /// <summary>Entries for a devices file, numbered from 100.</summary>
    public static string MoreDevices(int count) => string.Concat(
        Enumerable.Range(100, count).Select(n => $$"""{ "number": {{n}}, "id": "d{{n}}", "key": "{{n:x64}}" },"""));

    public string PathOf(string name) => Path.Combine(_folder.FullName, name);

    /// <summary>Starts the real tool. The command line is split at spaces.</summary>
    public Child Tool(string commandLine, string password = null, Task readOutputAfter = null) =>
        Start(Dotnet.Host, [ToolPath, .. commandLine.Split(' ')], password, readOutputAfter);

    /// <summary>Runs a script, in which "$@" is the tool. It skips the test if a program is missing.</summary>
    public Child Script(string script, params string[] needs)
    {
        Array.ForEach(needs, name => Locate(name));
        return Program("bash", "-o", "pipefail", "-c", script, "bash", Dotnet.Host, ToolPath);
    }

    /// <summary>Starts a program from Debian, or skips the test.</summary>
    public Child Program(string name, params string[] arguments) => Start(Locate(name), arguments);

    /// <summary>Finds a program, or skips the test.</summary>
    public static string Locate(string name)
    {
        Assert.SkipWhen(OperatingSystem.IsWindows(), $"This needs {name} on Unix.");
        string path = $"{Environment.GetEnvironmentVariable("PATH")}:/usr/sbin".Split(':')
            .Select(folder => Path.Combine(folder, name)).FirstOrDefault(File.Exists);
        Assert.SkipWhen(path is null, $"{name} is not installed.");
        return path;
    }

    /// <summary>It is below those that the system gives to connections, which could take it meanwhile.</summary>
    public static int FreePort()
    {
        int port = Interlocked.Increment(ref _lastPort);
        bool isTaken = IPGlobalProperties.GetIPGlobalProperties().GetActiveTcpListeners().Any(end => end.Port == port);
        return isTaken ? FreePort() : port;
    }

    public async Task<Child> StartBrokerAsync(string settings = "allow_anonymous true", string preamble = "")
    {
        // Started by root, mosquitto would change to a user who cannot read this folder.
        File.WriteAllText(
            PathOf("mosquitto.conf"),
            $"{preamble}\nuser {Environment.UserName}\nlistener {Port} 127.0.0.1\n{settings}\n");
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

    /// <summary>Hears what travels one way to or from a device, and publishes the other way.</summary>
    public Task<BrokerConnection> TapAsync(FrameDirection hearing, Action<Frame> heard, uint number = 7) =>
        Broker.ConnectAsync(
            number, hearing,
            (result, _) =>
            {
                heard(result.Frame);
                return ValueTask.CompletedTask;
            },
            _ => { },
            Wait.Token);

    /// <summary>Seals messages as a device of the devices file, or for it.</summary>
    public Frame[] Seal(IEnumerable<Message> messages, uint number = 7, FrameDirection way = FrameDirection.FromNode)
    {
        using DevicesFile devices = DevicesFile.Load(PathOf("devices.json"));
        using var counters = new FileCounterStore(PathOf("sealed.counters"));
        var sender = new FrameSender(way, counters);
        return [.. messages.Select(message => sender.Seal(devices.Find(number), message))];
    }

    /// <summary>Readings of relay1 that count up from zero.</summary>
    public Frame[] Readings(int count, uint number = 7) =>
        Seal(Enumerable.Range(0, count).Select(i => Message.ForValue(5, RegisterValue.FromInteger(i))), number);

    /// <summary>Publishes as a device's gateway would, and returns when the broker has every frame.</summary>
    public async Task PublishAsync(IEnumerable<Frame> frames, uint number = 7)
    {
        await using BrokerConnection gateway = await TapAsync(FrameDirection.ToNode, _ => { }, number);
        foreach (Frame frame in frames)
        {
            await gateway.SendAsync(frame, Wait.Token);
        }
    }

    public void Dispose()
    {
        RemoveLineNames();
        _children.ForEach(child => child.Dispose());
        _folder.Delete(recursive: true);
    }

    private Child ToolOn(string role, string options)
    {
        _terminals.GetValueOrDefault($"{role}.tty")?.EndExclusiveUse();
        return Tool($"{role} --serial {role}.tty {options}");
    }

    private Child Start(string program, string[] arguments, string password = null, Task readOutputAfter = null)
    {
        _children.Add(new Child(program, arguments, _folder.FullName, password, readOutputAfter));
        return _children[^1];
    }
}
