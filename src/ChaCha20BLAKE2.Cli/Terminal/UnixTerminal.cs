using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using System.Security.Cryptography;
using System.Text;
using System.Text.Unicode;

namespace ChaCha20BLAKE2.Cli.Terminal;

/// <summary><see cref="Console"/> reads keys only from standard input, so this goes to /dev/tty.</summary>
[UnsupportedOSPlatform("windows")]
internal static partial class UnixTerminal
{
    private const int LongestLine = 4096;
    private const int TermiosSizeAtMost = 256;
    private const int Now = 0;

    /// <summary>The line typed, or null if the process has no terminal.</summary>
    public static string? ReadHidden(string prompt)
    {
        using FileStream? terminal = Open("/dev/tty", FileAccess.ReadWrite);
        byte[] original = new byte[TermiosSizeAtMost];
        int descriptor = DescriptorOf(terminal);
        if (terminal is null || GetAttributes(descriptor, original) != 0)
        {
            return null;
        }

        byte[] hidden = ForHiddenLines(original);
        using CancellationTokenRegistration onInterruption = Interruption.Token.Register(Restore);
        try
        {
            // A shell turns the echo back on while the process is suspended.
            using var onResume = PosixSignalRegistration.Create(
                PosixSignal.SIGCONT, signal => signal.Cancel = SetAttributes(descriptor, Now, hidden) == 0);
            if (SetAttributes(descriptor, Now, hidden) != 0)
            {
                throw new IOException($"The terminal cannot hide typing: {Marshal.GetLastPInvokeErrorMessage()}");
            }

            terminal.Write(Encoding.UTF8.GetBytes(prompt));
            return ReadLine(terminal);
        }
        finally
        {
            Restore();
        }

        void Restore()
        {
            // This fails only if the terminal is gone, and then there is nothing to restore.
            if (SetAttributes(descriptor, Now, original) == 0)
            {
                terminal.Write("\n"u8);
            }
        }
    }

    public static bool IsTerminal(string path)
    {
        using FileStream? device = Open(path, FileAccess.Write);
        return GetAttributes(DescriptorOf(device), new byte[TermiosSizeAtMost]) == 0;
    }

    /// <summary>The same settings without echo, and with Enter and Ctrl-C at work even if they were left raw.</summary>
    private static byte[] ForHiddenLines(byte[] original)
    {
        const uint StripOrChangeLineEnds = 0x20 | 0x40 | 0x80, ReturnIsNewLine = 0x100, ProcessOutput = 0x1, Echo = 0x8;
        bool isUsualLinux = OperatingSystem.IsLinux() && RuntimeInformation.ProcessArchitecture != Architecture.Ppc64le;
        uint signalsAndLines = isUsualLinux ? 0x1u | 0x2u : 0x80u | 0x100u;

        // struct termios starts with the input, output, control and local flags: 64 bits each on macOS, else 32.
        byte[] hidden = [.. original];
        Span<uint> flags = MemoryMarshal.Cast<byte, uint>(hidden.AsSpan());
        int width = OperatingSystem.IsMacOS() ? 2 : 1;
        flags[0] = (flags[0] & ~StripOrChangeLineEnds) | ReturnIsNewLine;
        flags[width] |= ProcessOutput;
        flags[3 * width] = (flags[3 * width] & ~Echo) | signalsAndLines;
        return hidden;
    }

    private static int DescriptorOf(FileStream? file) => (int)(file?.SafeFileHandle.DangerousGetHandle() ?? -1);

    private static FileStream? Open(string path, FileAccess access)
    {
        try
        {
            return new FileStream(UserPath.Resolve(path), FileMode.Open, access, FileShare.ReadWrite, bufferSize: 0);
        }
        catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
        {
            return null;
        }
    }

    private static string ReadLine(FileStream terminal)
    {
        Span<byte> line = stackalloc byte[LongestLine];
        try
        {
            int length = 0;
            while (length < line.Length && terminal.ReadByte() is >= 0 and not '\n' and int next)
            {
                line[length++] = (byte)next;
            }

            if (!Utf8.IsValid(line[..length]))
            {
                throw new InvalidDataException("What was typed is not valid UTF-8. Set the terminal to UTF-8.");
            }

            return Encoding.UTF8.GetString(line[..length]);
        }
        finally
        {
            CryptographicOperations.ZeroMemory(line);
        }
    }

    [LibraryImport("libc", EntryPoint = "tcgetattr")]
    private static partial int GetAttributes(int descriptor, Span<byte> termios);

    [LibraryImport("libc", EntryPoint = "tcsetattr", SetLastError = true)]
    private static partial int SetAttributes(int descriptor, int when, ReadOnlySpan<byte> termios);
}
