using System.Runtime.InteropServices;
using System.Text;
using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>The descriptors that the process was started with, however the caller left them.</summary>
internal static partial class StandardStreams
{
    public const int Input = 0;
    public const int Output = 1;
    public const int Error = 2;

    /// <summary>
    /// Puts <see cref="Console.Out"/> and <see cref="Console.Error"/> on these streams, in UTF-8. A failed write to
    /// the first throws <see cref="IOException"/>, and one to the second is dropped, as there is nowhere to report it.
    /// </summary>
    public static void AttachConsole()
    {
        // A Windows console takes UTF-16 whatever its code page, and this leaves the code page as it is.
        bool windows = OperatingSystem.IsWindows();
        if (windows && !(Console.IsOutputRedirected && Console.IsErrorRedirected))
        {
            Console.OutputEncoding = Encoding.Unicode;
        }

        if (!windows || Console.IsOutputRedirected)
        {
            Console.SetOut(new StreamWriter(OpenOutput(Output), bufferSize: 4096) { AutoFlush = true });
        }

        if (!windows || Console.IsErrorRedirected)
        {
            Console.SetError(new StreamWriter(new LossyStream(OpenOutput(Error))) { AutoFlush = true });
        }
    }

    /// <summary>An unbuffered stream, which can seek if the descriptor is a file or a disk.</summary>
    public static Stream OpenInput(int descriptor = Input)
    {
        SafeFileHandle handle = HandleOf(descriptor);
        return FileIdentity.Of(handle).HoldsData
            ? new FileStream(handle, FileAccess.Read, bufferSize: 0)
            : new HandleStream(handle, FileAccess.Read, NameOf(descriptor));
    }

    /// <summary>Opens a file that the user named, which may stand for a descriptor as /dev/stdin does.</summary>
    /// <remarks>A file behind a descriptor is opened again, as any other program would open it.</remarks>
    public static Stream OpenInput(string path) =>
        UserPath.DescriptorNamedBy(path) is { } descriptor && !FileIdentity.Of(HandleOf(descriptor)).HoldsData
            ? OpenInput(descriptor)
            : ExistingFile.Open(path);

    public static Stream OpenOutput(int descriptor = Output) =>
        new HandleStream(HandleOf(descriptor), FileAccess.Write, NameOf(descriptor));

    /// <summary>One that was closed at the start gives an invalid handle, on which reads and writes fail.</summary>
    public static SafeFileHandle HandleOf(int descriptor)
    {
        const int FirstWindowsHandle = -10;
        if (OperatingSystem.IsWindows())
        {
            return new(GetStdHandle(FirstWindowsHandle - descriptor), ownsHandle: false);
        }

        // The runtime has by now reused a closed number for a file of its own. Those have FD_CLOEXEC set, which an
        // inherited descriptor cannot have.
        const int GetFlags = 1;
        return new(UnixFileSystem.Control(descriptor, GetFlags) == 0 ? descriptor : -1, ownsHandle: false);
    }

    private static string NameOf(int descriptor) => descriptor switch
    {
        Input => "standard input",
        Output => "standard output",
        Error => "standard error",
        _ => $"descriptor {descriptor}",
    };

    [LibraryImport("kernel32")]
    private static partial nint GetStdHandle(int which);

    private sealed class LossyStream(Stream stream) : SequentialStream(FileAccess.Write)
    {
        public override void Write(ReadOnlySpan<byte> buffer)
        {
            try
            {
                stream.Write(buffer);
            }
            catch (IOException)
            {
                // The exit code still tells.
            }
        }
    }
}
