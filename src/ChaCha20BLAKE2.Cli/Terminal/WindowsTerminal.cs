using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using System.Security.Cryptography;
using Microsoft.Win32.SafeHandles;

namespace ChaCha20BLAKE2.Cli.Terminal;

/// <summary><see cref="Console"/> reads keys only from standard input, so this goes to CONIN$.</summary>
[SupportedOSPlatform("windows")]
internal static partial class WindowsTerminal
{
    private const int LongestLine = 4096;
    private const uint ProcessedLinesWithoutEcho = 0x1 | 0x2;

    /// <summary>The line typed, or null if the process has no console.</summary>
    public static string? ReadHidden(string prompt)
    {
        using SafeFileHandle? input = Open(@"\\.\CONIN$");
        using SafeFileHandle? output = Open(@"\\.\CONOUT$");
        if (input is null || output is null || !GetConsoleMode(input, out uint original))
        {
            return null;
        }

        Span<char> line = stackalloc char[LongestLine];
        using CancellationTokenRegistration onInterruption = Interruption.Token.Register(Restore);
        try
        {
            if (SetConsoleMode(input, ProcessedLinesWithoutEcho)
                && WriteConsoleW(output, prompt, prompt.Length, out _, 0)
                && ReadConsoleW(input, line, line.Length, out int length, 0))
            {
                return new string(line[..length].TrimEnd("\r\n"));
            }

            throw new IOException($"The console cannot be read: {Marshal.GetLastPInvokeErrorMessage()}");
        }
        finally
        {
            CryptographicOperations.ZeroMemory(MemoryMarshal.AsBytes(line));
            Restore();
        }

        void Restore() => _ = SetConsoleMode(input, original) && WriteConsoleW(output, "\r\n", 2, out _, 0);
    }

    /// <summary>A classic console shows escape sequences as they are, until it is told otherwise.</summary>
    public static bool TryTurnOnEscapes()
    {
        const uint VirtualTerminal = 0x1 | 0x4;
        using SafeFileHandle error = StandardStreams.HandleOf(StandardStreams.Error);
        return GetConsoleMode(error, out uint mode) && SetConsoleMode(error, mode | VirtualTerminal);
    }

    private static SafeFileHandle? Open(string device)
    {
        try
        {
            return File.OpenHandle(device, FileMode.Open, FileAccess.ReadWrite, FileShare.ReadWrite);
        }
        catch (IOException)
        {
            return null;
        }
    }

    [LibraryImport("kernel32")]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool GetConsoleMode(SafeFileHandle console, out uint mode);

    [LibraryImport("kernel32", SetLastError = true)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool SetConsoleMode(SafeFileHandle console, uint mode);

    [LibraryImport("kernel32", SetLastError = true, StringMarshalling = StringMarshalling.Utf16)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool ReadConsoleW(
        SafeFileHandle console, Span<char> buffer, int capacity, out int read, nint control);

    [LibraryImport("kernel32", SetLastError = true, StringMarshalling = StringMarshalling.Utf16)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool WriteConsoleW(
        SafeFileHandle console, string text, int length, out int written, nint reserved);
}
