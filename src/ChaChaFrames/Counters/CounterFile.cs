using Microsoft.Win32.SafeHandles;

namespace ChaChaFrames;

/// <summary>A locked file that holds a log of bytes, and changes it wholly or not at all.</summary>
/// <remarks>
/// The file is a signature, two copies of a <see cref="LogPointer"/>, and room for the log. A change writes only
/// outside the present log, then the first pointer, and flushes; then the second pointer, and flushes again. Until the
/// first flush the second pointer still describes the old log, and after it the first describes the new one. Nobody
/// acts on a change until both agree, so falling back on either copy never forgets a counter that was acted on, and
/// damage to the log cannot pass for an interrupted write.
/// </remarks>
internal sealed class CounterFile : IDisposable
{
    private const byte Version = 1;
    private const int FirstPointer = 8;
    private const int SecondPointer = FirstPointer + LogPointer.Size;
    private const int HeaderSize = SecondPointer + LogPointer.Size;

    private readonly string _path;
    private readonly SafeFileHandle _lockFile;
    private readonly SafeFileHandle _file;
    private LogPointer _log;
    private bool _failed;

    public CounterFile(string path, out byte[] log)
    {
        _path = UserPath.Resolve(path);
        Directory.CreateDirectory(Path.GetDirectoryName(_path)!);

        // A lock of its own, because the file must be guarded before it exists. It is never deleted: that would race.
        string lockPath = UserPath.FollowLinks(_path) + ".lock";
        _lockFile = File.OpenHandle(lockPath, FileMode.OpenOrCreate, FileAccess.Write, FileShare.None);
        try
        {
            IsNew = !File.Exists(_path);
            if (IsNew)
            {
                Create(_path);
            }

            _file = Open(_path);
            log = Recover();
        }
        catch
        {
            _file?.Dispose();
            _lockFile.Dispose();
            throw;
        }
    }

    public bool IsNew { get; }

    public int LogLength => _log.Length;

    private static ReadOnlySpan<byte> Signature => "CCFRCTR"u8;

    public void Append(ReadOnlySpan<byte> bytes) => Commit(_log, bytes);

    /// <summary>Starts a new log: in front of the old one if it fits there, and otherwise behind it.</summary>
    public void Replace(ReadOnlySpan<byte> bytes) =>
        Commit(LogPointer.Empty(HeaderSize + bytes.Length <= _log.Start ? HeaderSize : _log.End), bytes);

    public void ThrowIfFailed()
    {
        if (_failed)
        {
            throw new IOException($"An earlier write to {_path} failed, so what it holds is unknown.");
        }
    }

    public void Dispose()
    {
        _file.Dispose();
        _lockFile.Dispose();
    }

    // Write-through sends the log to the disk before its pointer. The flushes empty the drive's own cache.
    private static SafeFileHandle Open(string path) =>
        File.OpenHandle(path, FileMode.Open, FileAccess.ReadWrite, FileShare.Read, FileOptions.WriteThrough);

    // The file gets its name only when it is whole, so one that is empty or short is damaged and never merely new.
    private static void Create(string path)
    {
        Span<byte> header = stackalloc byte[HeaderSize];
        Signature.CopyTo(header);
        header[Signature.Length] = Version;
        LogPointer.Empty(HeaderSize).Write(header[FirstPointer..]);
        LogPointer.Empty(HeaderSize).Write(header[SecondPointer..]);
        using var file = new OutputFile(path, overwrite: false, ownerOnly: false, CancellationToken.None);
        file.Stream.Write(header);
        file.Commit();
    }

    private byte[] Recover()
    {
        if (ReadRange(0, HeaderSize) is not { } header)
        {
            throw Refusal("is damaged: it is too short");
        }

        if (!header.AsSpan().StartsWith(Signature))
        {
            throw Refusal("is damaged, or is not a counter file");
        }

        if (header[Signature.Length] != Version)
        {
            throw Refusal($"is damaged, or from a newer release: its version is {header[Signature.Length]}");
        }

        foreach (int copy in (ReadOnlySpan<int>)[FirstPointer, SecondPointer])
        {
            if (LogPointer.Read(header.AsSpan(copy)) is { } pointer
                && ReadRange(pointer.Start, pointer.Length) is { } log
                && LogPointer.Empty(pointer.Start).Extend(log) == pointer)
            {
                // A killed process may have left this in the cache only. It must be on disk before the other copy goes.
                Flush();
                WritePointer(copy == FirstPointer ? SecondPointer : FirstPointer, pointer);
                _log = pointer;
                return log;
            }
        }

        throw Refusal("is damaged: its counters are cut short or do not match their checksum");
    }

    private byte[]? ReadRange(int start, int length)
    {
        if ((long)start + length > RandomAccess.GetLength(_file))
        {
            return null;
        }

        var bytes = new byte[length];
        for (int done = 0, count; done < length; done += count)
        {
            count = RandomAccess.Read(_file, bytes.AsSpan(done), start + done);
            if (count == 0)
            {
                return null;
            }
        }

        return bytes;
    }

    private void Commit(LogPointer onto, ReadOnlySpan<byte> bytes)
    {
        // After a failure nobody knows which pointer the disk holds, so no later write may build on it.
        _failed = true;
        LogPointer extended = onto.Extend(bytes);
        WriteAt(onto.End, bytes);
        WritePointer(FirstPointer, extended);
        WritePointer(SecondPointer, extended);
        _log = extended;
        _failed = false;
    }

    private void WritePointer(int offset, LogPointer pointer)
    {
        Span<byte> bytes = stackalloc byte[LogPointer.Size];
        pointer.Write(bytes);
        WriteAt(offset, bytes);
        Flush();
    }

    private void WriteAt(long offset, ReadOnlySpan<byte> bytes)
    {
        try
        {
            RandomAccess.Write(_file, bytes, offset);
        }
        catch (ArgumentOutOfRangeException error)
        {
            // That is how .NET reports EFBIG.
            throw new IOException($"{_path} would be larger than its file system or a limit allows.", error);
        }
    }

    private void Flush()
    {
        if (UnixFileSystem.IsPresent)
        {
            UnixFileSystem.Flush(_file, _path);
        }
        else
        {
            RandomAccess.FlushToDisk(_file);
        }
    }

    private InvalidDataException Refusal(string reason) => new($"{_path} {reason}.");
}
