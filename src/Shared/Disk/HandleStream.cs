using System.Runtime.InteropServices;
using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>
/// The system's own read and write on a handle, which stays the caller's. Unlike .NET's streams it waits on a
/// non-blocking pipe, reports a broken one, and moves the offset of a file that a shell shares with later commands.
/// </summary>
/// <param name="handle">An open file, pipe or device.</param>
/// <param name="access">Reading or writing, not both.</param>
/// <param name="name">What a message calls it.</param>
internal partial class HandleStream(SafeFileHandle handle, FileAccess access, string name) : SequentialStream(access)
{
    private const int Interrupted = 4;
    private const int TooLarge = 27;
    private const int WindowsPipeEnded = 109;

    public SafeFileHandle Handle => handle;

    public override int Read(Span<byte> buffer)
    {
        nint count;
        while ((count = OperatingSystem.IsWindows() ? ReadOnWindows(buffer) : Read(handle, buffer, buffer.Length)) < 0)
        {
            WaitOrThrow();
        }

        return (int)count;
    }

    /// <summary>A read that the token can end, while the other side of a pipe stalls.</summary>
    public int Read(Span<byte> buffer, CancellationToken token)
    {
        const int PatienceMs = 50;
        if (OperatingSystem.IsWindows())
        {
            // Again and again, since the read may not yet have begun.
            using var timer = new Timer(
                _ => _ = token.IsCancellationRequested && CancelIoEx(handle, 0), null, PatienceMs, PatienceMs);
            try
            {
                return Read(buffer);
            }
            catch (IOException) when (token.IsCancellationRequested)
            {
                throw new OperationCanceledException(token);
            }
        }

        while (!handle.IsInvalid && !IsReady(PatienceMs))
        {
            token.ThrowIfCancellationRequested();
        }

        return Read(buffer);
    }

    public override void Write(ReadOnlySpan<byte> buffer)
    {
        while (!buffer.IsEmpty)
        {
            nint count = OperatingSystem.IsWindows() ? WriteOnWindows(buffer) : Write(handle, buffer, buffer.Length);
            if (count < 0)
            {
                WaitOrThrow();
            }

            buffer = buffer[(int)Math.Max(0, count)..];
        }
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

    private void WaitOrThrow()
    {
        int error = Marshal.GetLastPInvokeError();
        if (OperatingSystem.IsWindows() || (error != UnixFileSystem.WouldBlock && error != Interrupted))
        {
            throw Failure();
        }

        // Whatever ends the wait, the next read or write finds out.
        _ = IsReady(Timeout.Infinite);
    }

    private bool IsReady(int timeoutMs)
    {
        const short Readable = 1, Writable = 4;
        var request = new PollRequest((int)handle.DangerousGetHandle(), CanRead ? Readable : Writable, 0);
        return Poll(ref request, 1, timeoutMs) > 0;
    }

    private IOException Failure()
    {
        int error = Marshal.GetLastPInvokeError();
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
    private static partial bool CancelIoEx(SafeFileHandle file, nint overlapped);

    [LibraryImport("kernel32")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool GetNamedPipeInfo(SafeFileHandle pipe, nint flags, nint output, nint input, nint most);

    private readonly record struct PollRequest(int Descriptor, short Wanted, short Found);
}
