using System.Threading.Channels;

namespace ChaChaFrames.Gateway;

/// <summary>Someone with full access to the demo's broker, and no key. They hear and publish on one topic.</summary>
internal sealed class Intruder(BrokerConnection ear, BrokerConnection voice, ChannelReader<Frame> overheard)
    : IAsyncDisposable
{
    public static async Task<Intruder> JoinAsync(
        Broker broker, uint number, FrameDirection way, CancellationToken cancellation)
    {
        var heard = Channel.CreateBounded<Frame>(1);
        FrameDirection back = way == FrameDirection.ToNode ? FrameDirection.FromNode : FrameDirection.ToNode;
        return new Intruder(
            await broker.ConnectAsync(number, way, Keep, _ => { }, cancellation),
            await broker.ConnectAsync(number, back, (_, _) => ValueTask.CompletedTask, _ => { }, cancellation),
            heard.Reader);

        ValueTask Keep(ParseResult result, CancellationToken stop)
        {
            heard.Writer.TryWrite(result.Frame);
            return ValueTask.CompletedTask;
        }
    }

    /// <summary>The first frame that passed.</summary>
    public ValueTask<Frame> OverhearAsync(CancellationToken cancellation) => overheard.ReadAsync(cancellation);

    public Task ReplayAsync(Frame frame, CancellationToken cancellation) => voice.SendAsync(frame, cancellation);

    /// <summary>Sends the frame with one bit changed, and its CRC made right.</summary>
    public Task ForgeAsync(Frame frame, CancellationToken cancellation)
    {
        byte[] data = frame.Data.ToArray(), forged = new byte[frame.Bytes.Length];
        data[data.Length / 2] ^= 1;
        Frame.Write(forged, frame.Command, data);
        return voice.SendAsync(Frame.Parse(forged).Frame, cancellation);
    }

    public async ValueTask DisposeAsync()
    {
        await ear.DisposeAsync();
        await voice.DisposeAsync();
    }
}
