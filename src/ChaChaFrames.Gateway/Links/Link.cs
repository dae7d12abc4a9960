using System.Diagnostics;
using System.Security.Authentication;
using System.Threading.Channels;

namespace ChaChaFrames.Gateway;

/// <summary>Keeps a connection up, with back-off, and sends over whichever connection is the present one.</summary>
internal sealed class Link(string name, Func<CancellationToken, Task<IConnection>> connect, Action<Notice> report)
{
    private static readonly TimeSpan ShortestPause = TimeSpan.FromMilliseconds(100);
    private static readonly TimeSpan LongestPause = TimeSpan.FromSeconds(10);

    private readonly Channel<(Frame Frame, TaskCompletionSource<bool> Sent)> _outgoing =
        Channel.CreateUnbounded<(Frame, TaskCompletionSource<bool>)>();

    private readonly TaskCompletionSource _firstConnected = new(TaskCreationOptions.RunContinuationsAsynchronously);

    public Task FirstConnected => _firstConnected.Task;

    /// <summary>
    /// Ends when the frame has been sent, however many connections that takes. A frame that was under way when a
    /// connection broke is sent again; its receiver's counter refuses the copy.
    /// </summary>
    /// <returns>False if the other end can never take it.</returns>
    public Task<bool> SendAsync(Frame frame, CancellationToken cancellation)
    {
        var sent = new TaskCompletionSource<bool>(TaskCreationOptions.RunContinuationsAsynchronously);
        _outgoing.Writer.TryWrite((frame, sent));
        return sent.Task.WaitAsync(cancellation);
    }

    public async Task RunAsync(CancellationToken cancellation)
    {
        for (TimeSpan pause = ShortestPause; ; pause = Doubled(pause))
        {
            var connectedFor = new Stopwatch();
            try
            {
                await using IConnection connection = await connect(cancellation);
                connectedFor.Start();
                report(new Notice.Connected(name));
                _firstConnected.TrySetResult();
                await Jobs.RunTogetherAsync(
                    cancellation, connection.ReceiveAsync, stop => SendQueuedAsync(connection, stop));
            }
            catch (IOException error) when (!IsWrongSetUp(error))
            {
                // Only a connection that lasted resets the back-off, so one that drops at once is not hammered.
                pause = connectedFor.Elapsed > TimeSpan.FromSeconds(1) ? ShortestPause : pause;
                report(new Notice.Disconnected(error, pause));
            }

            // The jitter keeps a fleet from returning to a restarted broker all at once.
            await Task.Delay(pause * (0.75 + (Random.Shared.NextDouble() / 2)), cancellation);
        }
    }

    // A login that has never worked is a mistake to report. One that worked before may work again.
    private bool IsWrongSetUp(IOException error) =>
        !FirstConnected.IsCompleted && error.InnerException is AuthenticationException;

    private async Task SendQueuedAsync(IConnection connection, CancellationToken cancellation)
    {
        while (await _outgoing.Reader.WaitToReadAsync(cancellation) && _outgoing.Reader.TryPeek(out var next))
        {
            bool taken = await SendUntilTakenAsync(connection, next.Frame, cancellation);
            _outgoing.Reader.TryRead(out _);
            next.Sent.SetResult(taken);
        }
    }

    // A refusal leaves the connection up, so frames keep arriving from the other direction.
    private async Task<bool> SendUntilTakenAsync(IConnection connection, Frame frame, CancellationToken cancellation)
    {
        for (TimeSpan pause = ShortestPause; ; pause = Doubled(pause))
        {
            try
            {
                await connection.SendAsync(frame, cancellation);
                return true;
            }
            catch (IOException error) when (error.InnerException is FrameRefusedException { IsFinal: true })
            {
                report(new Notice.FrameDropped(error));
                return false;
            }
            catch (IOException error) when (error.InnerException is FrameRefusedException)
            {
                report(new Notice.SendRefused(error, pause));
            }

            await Task.Delay(pause, cancellation);
        }
    }

    private static TimeSpan Doubled(TimeSpan pause) => pause * 2 < LongestPause ? pause * 2 : LongestPause;
}
