using System.Collections.Concurrent;
using System.Globalization;
using System.Net;
using System.Net.Sockets;
using System.Text;
using System.Text.RegularExpressions;

namespace ChaCha20BLAKE2.S3.Tests;

/// <summary>Passes TCP from loopback to a server, notes the HTTP requests, and cuts connections.</summary>
public sealed partial class Proxy : IDisposable
{
    private readonly TcpListener _listener = new(IPAddress.Loopback, 0);
    private readonly ConcurrentQueue<Socket> _clients = [];
    private readonly Uri _server;
    private ConcurrentQueue<string> _requests = [];
    private long _untilCut = long.MaxValue;
    private Action _onCut;
    private long _bytesDown;

    public Proxy(Uri server)
    {
        _server = server;
        _listener.Start();
        Url = $"http://{_listener.LocalEndpoint}";
        _ = Accept();
    }

    public string Url { get; }

    /// <summary>
    /// The server gets only these many more bytes. The client's side is cut once it has sent the rest of that request:
    /// an SDK that is cut while it is busy may spoil its own checksum for the retry, whatever the stream.
    /// </summary>
    public void CutRequestAfter(long bytes, Action onCut = null)
    {
        _onCut = onCut;
        Interlocked.Exchange(ref _untilCut, bytes);
    }

    public void CutConnections()
    {
        while (_clients.TryDequeue(out Socket client))
        {
            client.Dispose();
        }
    }

    /// <summary>The method and target of each request since the last call.</summary>
    public string[] TakeRequests() => [.. Interlocked.Exchange(ref _requests, [])];

    /// <summary>How much the server has sent since the last call.</summary>
    public long TakeBytesDown() => Interlocked.Exchange(ref _bytesDown, 0);

    public void Dispose()
    {
        _listener.Dispose();
        CutConnections();
    }

    [GeneratedRegex(@"^([A-Z]+ /\S*) HTTP/1\.1\r\n(?:Content-Length: (\d+)\r\n|[^\r]+\r\n)*\r\n")]
    private static partial Regex RequestHead();

    private async Task Accept()
    {
        while (true)
        {
            _ = Serve(await _listener.AcceptSocketAsync());
        }
    }

    private async Task Serve(Socket accepted)
    {
        using Socket client = accepted, server = new(SocketType.Stream, ProtocolType.Tcp) { NoDelay = true };
        client.NoDelay = true;
        _clients.Enqueue(client);
        await server.ConnectAsync(_server.Host, _server.Port);
        await Task.WhenAny(PassUp(client, server), PassDown(server, client));
    }

    private async Task PassUp(Socket client, Socket server)
    {
        byte[] buffer = new byte[64 * 1024];
        long leftOfRequest = 0;
        while (await client.ReceiveAsync(buffer) is > 0 and int read)
        {
            // A client waits for each response, and sends a head in one piece.
            Match head = RequestHead().Match(Encoding.Latin1.GetString(buffer, 0, Math.Min(read, 4096)));
            if (head.Success)
            {
                _requests.Enqueue(head.Groups[1].Value);
                leftOfRequest = head.Length + long.Parse("0" + head.Groups[2].Value, CultureInfo.InvariantCulture);
            }

            leftOfRequest -= read;
            if (Interlocked.Add(ref _untilCut, -read) >= 0)
            {
                await server.SendAsync(buffer.AsMemory(0, read));
            }
            else if (leftOfRequest == 0)
            {
                Interlocked.Exchange(ref _untilCut, long.MaxValue);
                _onCut?.Invoke();
                return;
            }
        }
    }

    private async Task PassDown(Socket server, Socket client)
    {
        byte[] buffer = new byte[64 * 1024];
        while (await server.ReceiveAsync(buffer) is > 0 and int read)
        {
            Interlocked.Add(ref _bytesDown, read);
            await client.SendAsync(buffer.AsMemory(0, read));
        }
    }
}
