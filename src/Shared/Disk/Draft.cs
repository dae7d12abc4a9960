using System.Numerics;
using System.Runtime.Versioning;

namespace Shared;

/// <summary>
/// A file until it is whole. On Linux it has no name, so no crash can leave a part of it. Elsewhere, and on a file
/// system without O_TMPFILE, it has a hidden name beside its target.
/// </summary>
internal sealed class Draft : IDisposable
{
    private const UnixFileMode OwnerOnly = UnixFileMode.UserRead | UnixFileMode.UserWrite;
    private const UnixFileMode Permissions = (UnixFileMode)0x1FF;

    private readonly object _gate = new();
    private readonly string _target;
    private readonly string _name;
    private readonly CancellationToken _token;
    private readonly CancellationTokenRegistration _onCancellation;

    // The name that it has for now, which is deleted unless it gets the target's.
    private string? _temporary;

    /// <param name="target">A full path that is not a link.</param>
    /// <param name="name">What a message calls the target.</param>
    /// <param name="ownerOnly">Whether only its owner may read it. Otherwise it takes the mode of the target.</param>
    /// <param name="token">Deletes it within <c>Cancel</c>, so a signal handler need not wait for a writer.</param>
    public Draft(string target, string name, bool ownerOnly, CancellationToken token)
    {
        _target = target;
        _name = name;
        _token = token;
        _onCancellation = token.Register(DeleteTemporary);
        try
        {
            lock (_gate)
            {
                token.ThrowIfCancellationRequested();
                Stream = Create(ownerOnly);
                IsUnnamed = _temporary is null;
            }
        }
        catch
        {
            _onCancellation.Dispose();
            throw;
        }
    }

    public FileStream Stream { get; }

    /// <summary>Whether it began with no name. Then it stays open when it is placed.</summary>
    public bool IsUnnamed { get; }

    public string Folder => Path.GetDirectoryName(_target)!;

    /// <summary>Gives it the target's name, once it has been flushed.</summary>
    /// <param name="overwrite">Whether a file of that name may be replaced.</param>
    /// <param name="replaced">If given, what that file must still be.</param>
    public void Place(bool overwrite, FileStamp? replaced)
    {
        lock (_gate)
        {
            _token.ThrowIfCancellationRequested();
            if (!IsUnnamed)
            {
                Stream.Dispose();
            }

            try
            {
                Rename(overwrite, replaced);
                _temporary = null;
            }
            catch (IOException exception) when (_temporary is not null)
            {
                throw AboutTarget(exception, _temporary);
            }
        }
    }

    public void Dispose()
    {
        Stream.Dispose();
        DeleteTemporary();
        _onCancellation.Dispose();
    }

    // Not made from the target's name, which may already be as long as a name can be.
    private string Hidden(string mark) => Path.Join(Folder, $".unfinished-{mark}.tmp");

    private FileStream Create(bool ownerOnly)
    {
        string path = Hidden($"{Guid.NewGuid():N}");
        try
        {
            if (!OperatingSystem.IsWindows())
            {
                return CreateOnUnix(path, ownerOnly);
            }

            FileStream file = WindowsFileSystem.Create(path, ownerOnly);
            _temporary = path;
            return file;
        }
        catch (Exception exception) when (exception is IOException or UnauthorizedAccessException)
        {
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

    [UnsupportedOSPlatform("windows")]
    private FileStream CreateOnUnix(string path, bool ownerOnly)
    {
        UnixFileMode? kept = File.Exists(_target) ? File.GetUnixFileMode(_target) : null;
        UnixFileMode? mode = ownerOnly ? OwnerOnly : kept & Permissions;
        FileStream file;
        if (LinuxFiles.TryCreateUnnamed(Folder, mode) is { } unnamed)
        {
            file = new FileStream(unnamed, FileAccess.Write, bufferSize: 0);
        }
        else
        {
            file = new FileStream(path, new FileStreamOptions
            {
                Mode = FileMode.CreateNew,
                Access = FileAccess.Write,
                BufferSize = 0,
                UnixCreateMode = mode,
            });
            _temporary = path;
        }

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

    private void Rename(bool overwrite, FileStamp? replaced)
    {
        if (replaced is { } expected)
        {
            TakeTurnToReplace(expected);
        }
        else if (TryTakeName(_target))
        {
            return;
        }
        else if (!overwrite)
        {
            throw new IOException($"'{_name}' was made by someone else meanwhile, and is left as it is.");
        }
        else if (_temporary is null)
        {
            // No call replaces a file with one that has no name.
            _ = TryTakeName(Hidden($"{Guid.NewGuid():N}"));
        }

        File.Move(_temporary!, _target, overwrite: true);
    }

    /// <summary>
    /// All who would replace this file want one hidden name, and only the rename or a failure frees it. So the check
    /// and the rename are one step among our processes, with no lock that another program could be holding.
    /// </summary>
    private void TakeTurnToReplace(FileStamp expected)
    {
        // Hard links share an inode, and each has a turn of its own.
        uint ofName = Path.GetFileName(_target).ToUpperInvariant()
            .Aggregate(0u, (sum, letter) => BitOperations.Crc32C(sum, letter));
        string turn = Hidden($"{expected.Identity.Inode:x}-{ofName:x8}");
        if (!TryTakeName(turn))
        {
            throw new IOException(
                $"'{_name}' is being changed by another process, and is left to it. If none runs, delete '{turn}'.");
        }

        if (FileStamp.Of(_target) != expected)
        {
            throw new IOException($"'{_name}' was changed by someone else meanwhile, and is left as it is.");
        }
    }

    /// <summary>Takes a name in place of the one that it has, in one step, unless that name is taken.</summary>
    private bool TryTakeName(string path)
    {
        bool hasIt = _temporary is null
            ? LinuxFiles.TryName(Stream.SafeFileHandle, path, _name)
            : TryMove(_temporary, path);
        _temporary = hasIt ? path : _temporary;
        return hasIt;
    }

    private static bool TryMove(string from, string to)
    {
        try
        {
            if (UnixFileSystem.IsPresent)
            {
                return UnixFileSystem.TryRenameToNewName(from, to);
            }

            File.Move(from, to);
            return true;
        }
        catch (IOException) when (Path.Exists(to))
        {
            return false;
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

            // The name may be another's turn next.
            _temporary = null;
        }
    }
}
