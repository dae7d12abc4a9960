using System.Collections.Concurrent;
using System.Diagnostics;

namespace ChaChaFrames.Gateway.Tests;

/// <summary>A process that a test started, with the lines that it has printed.</summary>
internal sealed class Child : IDisposable
{
    private readonly Process _process;
    private readonly Task _reading;

    public Child(string program, IEnumerable<string> arguments, string folder, string password = null)
    {
        var start = new ProcessStartInfo(program, arguments)
        {
            WorkingDirectory = folder,
            RedirectStandardInput = true,
            RedirectStandardOutput = true,
            RedirectStandardError = true,
        };
        start.Environment["CHACHA_FRAMES_PASSWORD"] = password;
        _process = Process.Start(start);
        _reading = Task.WhenAll(Collect(_process.StandardOutput, Output), Collect(_process.StandardError, Errors));
    }

    public ConcurrentQueue<string> Output { get; } = [];

    public ConcurrentQueue<string> Errors { get; } = [];

    public Stream Input => _process.StandardInput.BaseStream;

    public Task SaysAsync(string text, int times = 1) =>
        Wait.UntilAsync(() => Errors.Count(line => line.Contains(text)) >= times, () => $"'{text}' in:\n{this}");

    public Task PrintsAsync(string text, int times = 1) =>
        Wait.UntilAsync(() => Output.Count(line => line.Contains(text)) >= times, () => $"'{text}' in:\n{this}");

    /// <summary>Waits for the end, and checks the exit code and, if given, part of the last message.</summary>
    public async Task<Child> ExitsAsync(int code, string message = null)
    {
        await Wait.UntilAsync(() => _process.HasExited && _reading.IsCompleted, () => $"the end of:\n{this}");
        Assert.True(code == _process.ExitCode, $"Exit code {_process.ExitCode}, not {code}:\n{this}");
        Assert.DoesNotContain(Errors, line => line.Contains("   at "));
        if (message is not null)
        {
            Assert.Contains(message, string.Join('\n', Errors));
        }

        return this;
    }

    /// <summary>Asks it to stop, as a service manager does.</summary>
    public Task<Child> TerminateAsync()
    {
        using var kill = Process.Start("sh", ["-c", $"kill {_process.Id}"]);
        return ExitsAsync(0);
    }

    public void Kill()
    {
        _process.Kill();
        _process.WaitForExit();
        _reading.Wait();
    }

    public void Dispose()
    {
        Kill();
        _process.Dispose();
    }

    public override string ToString() => string.Join('\n', Output.TakeLast(20).Concat(Errors.TakeLast(20)));

    private static Task Collect(StreamReader reader, ConcurrentQueue<string> lines) => Task.Factory.StartNew(
        () =>
        {
            while (reader.ReadLine() is { } line)
            {
                lines.Enqueue(line);
            }
        },
        CancellationToken.None, TaskCreationOptions.LongRunning, TaskScheduler.Default);
}
