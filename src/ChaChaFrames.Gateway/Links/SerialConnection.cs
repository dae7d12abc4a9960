namespace ChaChaFrames.Gateway;

/// <summary>An open serial line. No wait here relies on the driver, which may ignore cancellation or hang.</summary>
internal sealed class SerialConnection(
    string name, Stream input, Stream output, FrameParser parser, ResultHandler received) : IConnection
{
    public async Task ReceiveAsync(CancellationToken cancellation)
    {
        using var reader = new FrameReader(input, parser);
        try
        {
            while (await reader.ReadAsync(cancellation) is { } result)
            {
                await received(result, cancellation);
            }
        }
        catch (Exception error) when (IsLoss(error, cancellation))
        {
            throw Lost(error);
        }

        throw Lost(null);
    }

    public async Task SendAsync(Frame frame, CancellationToken cancellation)
    {
        try
        {
            await output.WriteAsync(frame.Bytes, cancellation).AsTask().WaitAsync(cancellation);
        }
        catch (Exception error) when (IsLoss(error, cancellation))
        {
            throw Lost(error);
        }
    }

    public async ValueTask DisposeAsync() =>
        await Task.WhenAll(Task.Run(input.Dispose), output == input ? Task.CompletedTask : Task.Run(output.Dispose))
            .WaitAsync(TimeSpan.FromMilliseconds(500))
            .ConfigureAwait(ConfigureAwaitOptions.SuppressThrowing);

    // An unplugged port shows as any of these, depending on the system and on the moment.
    private static bool IsLoss(Exception error, CancellationToken cancellation) =>
        !cancellation.IsCancellationRequested && error
            is IOException or InvalidOperationException or UnauthorizedAccessException or OperationCanceledException
            or TimeoutException;

    private IOException Lost(Exception? cause) => new($"Lost the connection to {name}.", cause);
}
