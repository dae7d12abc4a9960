using System.Runtime.Versioning;
using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>
/// A file that appears whole or not at all: it is written beside its target, flushed to disk and renamed. A device, a
/// pipe or a descriptor such as /dev/fd/1 is written to directly.
/// </summary>
internal sealed class OutputFile : IDisposable
{
    private const UnixFileMode OwnerOnly = UnixFileMode.UserRead | UnixFileMode.UserWrite;
    private const UnixFileMode Permissions = (UnixFileMode)0x1FF;

    private readonly object _gate = new();
    private readonly string _name;
    private readonly string _target;
    private readonly bool _overwrite;
    private readonly bool _holdsData;
    private readonly FileStream? _file;
    private readonly CancellationToken _token;
    private readonly CancellationTokenRegistration _onCancellation;
    private string? _temporary;

    /// <param name="path">The target. If it is a link, the file that it leads to.</param>
    /// <param name="overwrite">Whether an existing file may be replaced.</param>
    /// <param name="ownerOnly">Whether only its owner may read the file, from the moment it is created.</param>
    /// <param name="token">
    /// Deletes the temporary file within <c>Cancel</c>, so a signal handler need not wait for a blocked writer.
    /// </param>
    public OutputFile(string path, bool overwrite, bool ownerOnly, CancellationToken token)
    {
        _name = path;
        _target = UserPath.Resolve(path);
        _overwrite = overwrite;
        _token = token;
        FileIdentity existing = FileIdentity.Of(_target);
        if (existing.Type == FileType.Directory || Path.EndsInDirectorySeparator(_target))
        {
            throw new IOException($"'{path}' is a folder, not a file.");
        }

        if (existing.HoldsData && !_overwrite)
        {
            throw new IOException($"'{path}' already exists, and Overwrite is not set.");
        }

        if (UserPath.DescriptorNamedBy(_target) is { } descriptor)
        {
            Stream = new HandleStream(new SafeFileHandle(descriptor, ownsHandle: false), FileAccess.Write, $"'{path}'");
            return;
        }

        // Looking for a link also refuses a name that is too long, before any work is done.
        if (existing.Type == FileType.Missing && new FileInfo(_target) is var entry
            && (int)entry.Attributes != -1 && entry.LinkTarget is not null)
        {
            throw new IOException($"'{path}' is a link that leads to nothing.");
        }

        _holdsData = existing.HoldsData || existing.Type == FileType.Missing;
        bool replaces = existing.Type == FileType.Regular;
        if (replaces || existing.Type == FileType.Missing)
        {
            _target = replaces ? UserPath.FollowLinks(_target) : _target;
            _onCancellation = _token.Register(DeleteTemporary);
            _file = CreateTemporary(ownerOnly, replaces);
        }
        else
        {
            _file = ExistingFile.Open(_target, FileAccess.Write);
        }

        Stream = OperatingSystem.IsBrowser() ? _file : new WriteBackStream(_file.SafeFileHandle, $"'{path}'");
    }

    public Stream Stream { get; }

    private string Folder => Path.GetDirectoryName(_target)!;

    /// <summary>Puts the file in its place, durably. Without this call, nothing is left of it.</summary>
    /// <param name="replaced">If given, what the target must still be.</param>
    public void Commit(FileStamp? replaced = null) => UnixFileSystem.FlushFolder(Place(replaced));

    /// <summary>As <see cref="Commit"/>, but leaves the flush of the folder to a caller with many files.</summary>
    /// <returns>The folder to flush, or null if nothing was renamed.</returns>
    public string? Place(FileStamp? replaced = null)
    {
        if (_holdsData && UnixFileSystem.IsPresent)
        {
            UnixFileSystem.Flush(_file!.SafeFileHandle, _name);
        }
        else if (_holdsData)
        {
            _file!.Flush(flushToDisk: true);
        }

        _file?.Dispose();
        if (replaced is not null && FileStamp.Of(_target) != replaced)
        {
            throw new IOException($"'{_name}' was changed by someone else meanwhile, and is left as it is.");
        }

        lock (_gate)
        {
            _token.ThrowIfCancellationRequested();
            if (_temporary is null)
            {
                return null;
            }

            Rename(_temporary);
            _temporary = null;
            return Folder;
        }
    }

    public void Dispose()
    {
        _file?.Dispose();
        DeleteTemporary();
        _onCancellation.Dispose();
    }

    [UnsupportedOSPlatform("windows")]
    private static FileStream CreateOnUnix(string path, bool ownerOnly, string? replaced)
    {
        UnixFileMode? mode = replaced is null ? null : File.GetUnixFileMode(replaced) & Permissions;
        mode = ownerOnly ? OwnerOnly : mode;
        var file = new FileStream(path, new FileStreamOptions
        {
            Mode = FileMode.CreateNew,
            Access = FileAccess.Write,
            BufferSize = 0,
            UnixCreateMode = mode,
        });

        try
        {
            // The umask may have taken away permissions that the replaced file had.
            if (mode is { } wanted)
            {
                File.SetUnixFileMode(file.SafeFileHandle, wanted);
            }
        }
        catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
        {
            // FAT and some network file systems have no modes to set.
        }

        return file;
    }

    private FileStream CreateTemporary(bool ownerOnly, bool replaces)
    {
        // Not made from the target's name, which may already be as long as a name can be.
        string path = Path.Join(Folder, $".unfinished-{Guid.NewGuid():N}.tmp");
        try
        {
            lock (_gate)
            {
                _token.ThrowIfCancellationRequested();
                FileStream file = OperatingSystem.IsWindows()
                    ? WindowsFileSystem.Create(path, ownerOnly)
                    : CreateOnUnix(path, ownerOnly, replaces ? _target : null);
                _temporary = path;
                return file;
            }
        }
        catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
        {
            _onCancellation.Dispose();
            throw exception switch
            {
                DirectoryNotFoundException =>
                    new DirectoryNotFoundException($"The folder '{Folder}' does not exist.", exception),
                UnauthorizedAccessException =>
                    new UnauthorizedAccessException($"Permission to write in '{Folder}' is denied.", exception),
                _ => AboutTarget(exception, path),
            };
        }
    }

    private void Rename(string temporary)
    {
        try
        {
            if (_overwrite || !UnixFileSystem.IsPresent)
            {
                File.Move(temporary, _target, _overwrite);
            }
            else if (!UnixFileSystem.TryRenameToNewName(temporary, _target))
            {
                throw new IOException($"'{_name}' was made by someone else meanwhile, and is left as it is.");
            }
        }
        catch (IOException exception)
        {
            throw AboutTarget(exception, temporary);
        }
    }

    // The temporary name means nothing to the user.
    private IOException AboutTarget(Exception exception, string temporary) =>
        new(exception.Message.Replace(temporary, _name, StringComparison.Ordinal), exception.HResult);

    private void DeleteTemporary()
    {
        lock (_gate)
        {
            try
            {
                if (_temporary is not null)
                {
                    File.Delete(_temporary);
                }
            }
            catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
            {
                // The failure that led here is the one to report.
            }
        }
    }
}
