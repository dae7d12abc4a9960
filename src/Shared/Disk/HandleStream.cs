using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>
/// The system's own read and write on a handle. Unlike .NET's streams it waits on a non-blocking pipe until a token
/// ends that, reports a broken one, and moves the offset of a file that a shell shares with later commands.
/// </summary>
/// <param name="handle">An open file, pipe or device, which is disposed with the stream.</param>
/// <param name="access">Reading or writing, not both.</param>
/// <param name="name">What a message calls it.</param>
internal partial class HandleStream(SafeFileHandle handle, FileAccess access, string name) : SequentialStream(access)
{
    private const int PatienceMs = 50;
    private const int Interrupted = 4;
    private const int TooLarge = 27;
    private const int WindowsPipeEnded = 109;

    public SafeFileHandle Handle => handle;

    public override int Read(Span<byte> buffer) => Read(buffer, CancellationToken.None);

    public override void Write(ReadOnlySpan<byte> buffer) => Write(buffer, CancellationToken.None);

    public override ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken = default) =>
        new(Task.Run(() => Read(buffer.Span, cancellationToken), cancellationToken));

    public override ValueTask WriteAsync(ReadOnlyMemory<byte> buffer, CancellationToken cancellationToken = default) =>
        new(Task.Run(() => Write(buffer.Span, cancellationToken), cancellationToken));

    public int Read(Span<byte> buffer, CancellationToken token)
    {
        using Timer? canceller = CancelOnWindows(token);
        while (true)
        {
            // First, since a named pipe that has had no writer yet would read as ended.
            WaitUntilReady(token);
            nint count = OperatingSystem.IsWindows() ? ReadOnWindows(buffer) : Read(handle, buffer, buffer.Length);
            if (count >= 0)
            {
                return (int)count;
            }

            ThrowUnlessBusy(token);
        }
    }

    protected virtual void Write(ReadOnlySpan<byte> buffer, CancellationToken token)
    {
        using Timer? canceller = CancelOnWindows(token);
        while (!buffer.IsEmpty)
        {
            nint count = OperatingSystem.IsWindows() ? WriteOnWindows(buffer) : Write(handle, buffer, buffer.Length);
            if (count < 0)
            {
                ThrowUnlessBusy(token);
                WaitUntilReady(token);
            }

            buffer = buffer[(int)Math.Max(0, count)..];
        }
    }

    protected override void Dispose(bool disposing)
    {
        handle.Dispose();
        base.Dispose(disposing);
    }

    // Again and again, since the call may not yet have begun.
    private Timer? CancelOnWindows(CancellationToken token) => OperatingSystem.IsWindows() && token.CanBeCanceled
        ? new Timer(_ => Cancel(token), null, PatienceMs, PatienceMs)
        : null;

    private void Cancel(CancellationToken token)
    {
        // By number, since the timer may fire once more after the handle was closed.
        _ = token.IsCancellationRequested && !handle.IsClosed && CancelIoEx(handle.DangerousGetHandle(), 0);
    }

    private int ReadOnWindows(Span<byte> buffer)
    {
        while (ReadFile(handle, buffer, buffer.Length, out int count, 0))
        {
            // A pipe ends by breaking. It gives no bytes for an empty write, such as .NET's console begins with.
            if (count > 0 || buffer.IsEmpty || !GetNamedPipeInfo(handle, 0, 0, 0, 0))
            {
                return count;
            }
        }

        return Marshal.GetLastPInvokeError() == WindowsPipeEnded ? 0 : -1;
    }

    private int WriteOnWindows(ReadOnlySpan<byte> buffer) =>
        WriteFile(handle, buffer, buffer.Length, out int count, 0) ? count : -1;

    private void ThrowUnlessBusy(CancellationToken token)
    {
        int error = Marshal.GetLastPInvokeError();
        token.ThrowIfCancellationRequested();
        if (OperatingSystem.IsWindows() || (error != UnixFileSystem.WouldBlock && error != Interrupted))
        {
            throw Failure(error);
        }
    }

    private void WaitUntilReady(CancellationToken token)
    {
        const short Readable = 1, Writable = 4;
        int timeoutMs = token.CanBeCanceled ? PatienceMs : Timeout.Infinite;
        var request = new PollRequest((int)handle.DangerousGetHandle(), CanRead ? Readable : Writable, 0);
        while (!OperatingSystem.IsWindows() && !handle.IsInvalid && Poll(ref request, 1, timeoutMs) <= 0)
        {
            token.ThrowIfCancellationRequested();
        }
    }

    private IOException Failure(int error)
    {
        string cause = error == TooLarge && !OperatingSystem.IsWindows()
            ? "File too large. It would be larger than its file system or a limit allows"
            : Marshal.GetPInvokeErrorMessage(error).TrimEnd('.', '\r', '\n');

        // The same HResult as System.IO gives, by which callers tell a full disk.
        int result = OperatingSystem.IsWindows() ? unchecked((int)0x8007_0000) | error : error;
        return new IOException($"Could not {(CanRead ? "read" : "write")} {name}: {cause}.", result);
    }

    [LibraryImport("libc", EntryPoint = "read", SetLastError = true)]
    private static partial nint Read(SafeFileHandle file, Span<byte> buffer, nint length);

    [LibraryImport("libc", EntryPoint = "write", SetLastError = true)]
    private static partial nint Write(SafeFileHandle file, ReadOnlySpan<byte> buffer, nint length);

    [LibraryImport("libc", EntryPoint = "poll")]
    private static partial int Poll(ref PollRequest request, nuint count, int timeout);

    [LibraryImport("kernel32", SetLastError = true)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool ReadFile(
        SafeFileHandle file, Span<byte> buffer, int length, out int count, nint overlapped);

    [LibraryImport("kernel32", SetLastError = true)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool WriteFile(
        SafeFileHandle file, ReadOnlySpan<byte> buffer, int length, out int count, nint overlapped);

    [LibraryImport("kernel32")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool CancelIoEx(nint file, nint overlapped);

    [LibraryImport("kernel32")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool GetNamedPipeInfo(SafeFileHandle pipe, nint flags, nint output, nint input, nint most);

    private readonly record struct PollRequest(int Descriptor, short Wanted, short Found);
}
