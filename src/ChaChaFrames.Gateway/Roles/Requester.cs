using System.Threading.Channels;

namespace ChaChaFrames.Gateway;

/// <summary>Sends one write or read to a device, and waits for the reply that names it.</summary>
internal sealed class Requester(Broker broker, StateFolder state, Device device, TimeSpan timeout, Log log)
{
    private readonly Channel<Frame> _arrivals = Channel.CreateBounded<Frame>(1024);

    public async Task<OpenedFrame> RequestAsync(Message request, CancellationToken cancellation)
    {
        // Held to the end. If two requests shared these counters, the later reply would make the earlier a replay.
        using FileCounterStore replies =
            await state.OpenAsync(StateFolder.Replies(device.Number), cancellation, timeout);
        await using BrokerConnection connection = await BrokerConnection.OpenAsync(
            broker, device.Number, FrameDirection.FromNode, FromBroker, cancellation);
        ulong counter = await PublishAsync(connection, request, cancellation);

        OpenedFrame? reply = null;
        try
        {
            await Jobs.RunTogetherAsync(
                cancellation,
                connection.ReceiveAsync,
                async stop => reply = await AwaitReplyAsync(replies, request.Register, counter, stop),
                stop => Task.Delay(timeout, stop));
        }
        catch (IOException error) when (reply is null)
        {
            throw new IOException($"{error.Message} The request was sent and may still take effect.", error);
        }
        catch (IOException)
        {
            // The connection was lost only after the reply had come.
        }

        if (cancellation.IsCancellationRequested)
        {
            throw new ToolException(
                ExitCode.Interrupted, "Interrupted. The request was sent and may still take effect.");
        }

        return reply ?? throw new ToolException(
            ExitCode.InputOutput,
            $"No reply from device {device.Number} in {timeout.TotalSeconds} s. The request, counter {counter}, may "
            + "still take effect. Check the gateway, the node and its key; after a loss of state, use advance.");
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

    private async Task<ulong> PublishAsync(BrokerConnection connection, Message request, CancellationToken cancellation)
    {
        // The lock lasts from the reservation to the broker's acknowledgement, so frames leave in counter order.
        using FileCounterStore sent = await state.OpenAsync(StateFolder.ServerSending, cancellation, timeout);
        Frame frame;
        ulong counter;
        try
        {
            frame = new FrameSender(FrameDirection.ToNode, sent).Seal(device, request, out counter);
        }
        catch (ArgumentOutOfRangeException error)
        {
            throw new ToolException(
                ExitCode.Usage, $"The value is too long. {error.Message.Split(" (Parameter")[0]}");
        }
        catch (InvalidOperationException error)
        {
            throw new ToolException(ExitCode.BadData, error.Message);
        }

        try
        {
            await connection.SendAsync(frame, cancellation);
            return counter;
        }
        catch (IOException error) when (error.InnerException is not FrameRefusedException)
        {
            throw new IOException($"{error.Message} The request may have been sent, and still take effect.", error);
        }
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
                log.Write(Reasons.Refusal(status, frame, replies));
            }
            else if (reply.Message.RequestCounter == counter && reply.Message.Register == register)
            {
                return reply;
            }
        }
    }
}
