using System.IO.Compression;
using System.IO.Pipes;
using System.Net;
using System.Net.Sockets;

namespace ChaCha20BLAKE2.Files.Tests;

public class TransportTests
{
    private static readonly byte[] Data = Plaintext(BlockOfChunks + (3 * Chunk) + 7);

    public static TheoryData<Way> EveryWay => [.. Ways.All];

    [Theory]
    [MemberData(nameof(EveryWay))]
    public async Task ASourceMayGiveOneByteAtATime(Way way)
    {
        WatchedStream file = new(), plaintext = new();

        await way.Encrypt(new WatchedStream(Data) { MostPerRead = 1 }, file);
        await way.Decrypt(new WatchedStream(file.Bytes) { MostPerRead = 1, Seekable = way.IsAsync() }, plaintext);

        Same(Data, plaintext.Bytes);
    }

    [Theory]
    [MemberData(nameof(EveryWay))]
    public async Task AFileGoesThroughAPipe(Way way)
    {
        using var sending = new AnonymousPipeServerStream(PipeDirection.Out);
        using var receiving = new AnonymousPipeClientStream(PipeDirection.In, sending.ClientSafePipeHandle);
        var received = new MemoryStream();

        Task sender = OnThread(async () =>
        {
            await way.Encrypt(new MemoryStream(Data), sending);
            await sending.DisposeAsync();
        });
        await Task.WhenAll(sender, OnThread(() => way.Decrypt(receiving, received))).WaitAsync(Patience);

        Same(Data, received.ToArray());

        static Task OnThread(Func<Task> work) =>
            Task.Factory.StartNew(work, default, TaskCreationOptions.LongRunning, TaskScheduler.Default).Unwrap();
    }

    [Fact]
    public async Task OverASocketAFlushedChunkArrivesBeforeTheFileEnds()
    {
        using var listener = new TcpListener(IPAddress.Loopback, 0);
        listener.Start();
        using var client = new TcpClient();
        await client.ConnectAsync((IPEndPoint)listener.LocalEndpoint);
        using TcpClient server = await listener.AcceptTcpClientAsync();
        await using var writer = new EncryptingStream(client.GetStream(), Key);
        byte[] received = new byte[2 * Chunk];

        await writer.WriteAsync(Data.AsMemory(0, Chunk + 5));
        await writer.FlushAsync();
        await using DecryptingStream reader = await DecryptingStream.OpenAsync(server.GetStream(), Key);
        Assert.Equal(Chunk, await reader.ReadAsync(received).AsTask().WaitAsync(Patience));

        await writer.CompleteAsync();
        client.Client.Shutdown(SocketShutdown.Send);
        Assert.Equal(5, await reader.ReadAsync(received.AsMemory(Chunk)));
        Assert.Equal(0, await reader.ReadAsync(received));
        Same(Data.AsSpan(0, Chunk + 5), received.AsSpan(0, Chunk + 5));
    }

    [Fact]
    public async Task BothStreamsWorkUnderGZipWithNoSynchronousCall()
    {
        var file = new WatchedStream { AsyncOnly = true };
        await using (var writer = new EncryptingStream(file, Key))
        {
            await using (var gzip = new GZipStream(writer, CompressionLevel.Fastest, leaveOpen: true))
            {
                await gzip.WriteAsync(Data);
            }

            await writer.CompleteAsync();
        }

        var source = new WatchedStream(file.Bytes) { AsyncOnly = true };
        var unzipped = new MemoryStream();
        DecryptingStream reader = await DecryptingStream.OpenAsync(source, Key);
        await using (var gzip = new GZipStream(reader, CompressionMode.Decompress))
        {
            await gzip.CopyToAsync(unzipped);
        }

        Same(Data, unzipped.ToArray());
    }
}
