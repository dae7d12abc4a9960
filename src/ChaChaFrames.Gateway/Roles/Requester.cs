using System.Threading.Channels;

namespace ChaChaFrames.Gateway;

/// <summary>What became of a request that left, or may have left. Without a reply it may still take effect.</summary>
/// <param name="Counter">The request's counter.</param>
/// <param name="Reply">The node's reply, which has no value if the node refused.</param>
/// <param name="Failure">What cut the wait short, unless that was the timeout or cancellation.</param>
internal sealed record RequestOutcome(ulong Counter, OpenedFrame? Reply = null, IOException? Failure = null);

/// <summary>Sends one write or read to a device, and waits for the reply that names it.</summary>
internal sealed class Requester(
    Broker broker, StateFolder state, Device device, TimeSpan timeout, Action<Notice> report)
{
    private readonly Channel<Frame> _arrivals = Channel.CreateBounded<Frame>(1024);

    /// <summary>Is given the request's counter before the frame leaves. If it throws, nothing is sent.</summary>
    public Action<ulong>? Leaving { get; init; }

    /// <exception cref="WrongArgumentException">The request or its reply would not fit in a frame.</exception>
    public static void ThrowIfTooLong(Device device, Message request)
    {
        long needed = FrameSender.RequiredDataLength(FrameDirection.ToNode, device, request);
        if (needed > Frame.DefaultMaxDataLength)
        {
            throw new WrongArgumentException("The value is too long. "
                + $"The reply needs {needed} bytes of data; the limit is {Frame.DefaultMaxDataLength}.");
        }
    }

    /// <summary>It throws only if the request certainly did not reach the broker.</summary>
    public async Task<RequestOutcome> RequestAsync(Message request, CancellationToken cancellation)
    {
        ThrowIfTooLong(device, request);

        // Held to the end. If two requests shared these counters, the later reply would make the earlier a replay.
        using FileCounterStore replies = await state.OpenAsync(
            StateFolder.Replies(device.Number), cancellation, timeout,
            $"Another request to device {device.Number} is still waiting for its reply.");

        // Under the client ID of a monitor, this connection would end that one's.
        await using BrokerConnection connection = await (broker with { ClientId = null })
            .ConnectAsync(device.Number, FrameDirection.FromNode, FromBroker, report, cancellation);

        // The lock lasts from the reservation to the broker's acknowledgement, so frames leave in counter order.
        using FileCounterStore sent = await state.OpenAsync(
            StateFolder.ServerSending, cancellation, timeout, "Another request is still waiting for the broker.");
        Frame frame = new FrameSender(FrameDirection.ToNode, sent).SealFromState(device, request, out ulong counter);
        Leaving?.Invoke(counter);
        OpenedFrame? reply = null;
        IOException? failure = null;
        try
        {
            await connection.SendAsync(frame, cancellation);
            sent.Dispose();
            await Jobs.RunTogetherAsync(
                cancellation,
                connection.ReceiveAsync,
                async stop => reply = await AwaitReplyAsync(replies, request.Register, counter, stop),
                stop => Task.Delay(timeout, stop));
        }
        catch (IOException error) when (error.InnerException is not FrameRefusedException)
        {
            failure = error;
        }
        catch (OperationCanceledException)
        {
            // The frame may have left before the publish was cancelled.
        }

        return new RequestOutcome(counter, reply, failure);
    }

    private ValueTask FromBroker(ParseResult result, CancellationToken cancellation)
    {
        // Readings share the topic. Passing over them unopened spares a write to disk for each.
        if (result.Frame.Command == (byte)FrameCommand.Reply)
        {
            _arrivals.Writer.TryWrite(result.Frame);
        }

        return ValueTask.CompletedTask;
    }

    private async Task<OpenedFrame> AwaitReplyAsync(
        ICounterStore replies, byte register, ulong counter, CancellationToken cancellation)
    {
        var receiver = new FrameReceiver(FrameDirection.FromNode, replies, device);
        while (true)
        {
            Frame frame = await _arrivals.Reader.ReadAsync(cancellation);
            OpenStatus status = receiver.Open(frame, out OpenedFrame reply);
            if (status != OpenStatus.Accepted)
            {
                report(Refusal.OfFrame(frame, status, receiver).WithLastCounter(replies));
            }
            else if (reply.Message.RequestCounter == counter && reply.Message.Register == register)
            {
                return reply;
            }
        }
    }
}
