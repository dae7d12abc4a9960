using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using System.Security.Cryptography;
using System.Text;
using System.Text.Unicode;

namespace ChaCha20BLAKE2.Cli.Secrets;

/// <summary><see cref="Console"/> reads keys only from standard input, so this goes to /dev/tty.</summary>
[UnsupportedOSPlatform("windows")]
internal static partial class UnixTerminal
{
    private const int LongestLine = 4096;
    private const int TermiosSizeAtMost = 256;
    private const int Now = 0;
    private const byte Echo = 0x08;

    // c_lflag is the fourth field of struct termios. Its fields are 64 bits wide on macOS, and 32 elsewhere.
    private static int LocalFlagsOffset => OperatingSystem.IsMacOS() ? 24 : 12;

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

        byte[] hidden = [.. original];
        hidden[LocalFlagsOffset] &= unchecked((byte)~Echo);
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

    private static int DescriptorOf(FileStream? file) => (int)(file?.SafeFileHandle.DangerousGetHandle() ?? -1);

    private static FileStream? Open(string path, FileAccess access)
    {
        try
        {
            return new FileStream(path, FileMode.Open, access, FileShare.ReadWrite, bufferSize: 0);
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

            return Utf8.IsValid(line[..length])
                ? Encoding.UTF8.GetString(line[..length])
                : throw new InvalidDataException("What was typed is not valid UTF-8. Set the terminal to UTF-8.");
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
