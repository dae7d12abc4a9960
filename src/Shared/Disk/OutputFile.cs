using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>
/// A file that appears whole or not at all, by way of a <see cref="Draft"/>. A device, a pipe or a descriptor such as
/// /dev/fd/1 is written to directly.
/// </summary>
internal sealed class OutputFile : IDisposable
{
    private readonly string _name;
    private readonly bool _overwrite;
    private readonly Draft? _draft;
    private readonly FileStream? _file;
    private readonly bool _holdsData;

    /// <param name="path">The target. If it is a link, the file that it leads to.</param>
    /// <param name="overwrite">Whether an existing file may be replaced.</param>
    /// <param name="ownerOnly">
    /// Whether only its owner may read the file, from the moment it is created. Otherwise it takes the mode, the owner
    /// and the group of a file that it replaces, as far as the system allows.
    /// </param>
    /// <param name="token">Ends the wait for a pipe's reader, and removes a draft within <c>Cancel</c>.</param>
    public OutputFile(string path, bool overwrite, bool ownerOnly, CancellationToken token)
    {
        _name = path;
        _overwrite = overwrite;
        string target = UserPath.Resolve(path);
        FileIdentity existing = FileIdentity.Of(target);
        if (existing.Type == FileType.Directory || Path.EndsInDirectorySeparator(target))
        {
            throw new IOException($"'{path}' is a folder, not a file.");
        }

        if (existing.HoldsData && !overwrite)
        {
            throw new IOException($"'{path}' already exists, and Overwrite is not set.");
        }

        if (UserPath.DescriptorNamedBy(target) is { } descriptor)
        {
            Stream = new HandleStream(new SafeFileHandle(descriptor, ownsHandle: false), FileAccess.Write, $"'{path}'");
            return;
        }

        if (existing.Type == FileType.Pipe && ExistingFile.TryOpenPipe(path, FileAccess.Write, token) is { } pipe)
        {
            Stream = pipe;
            return;
        }

        // Looking for a link also refuses a name that is too long, before any work is done.
        if (existing.Type == FileType.Missing && new FileInfo(target) is var entry
            && (int)entry.Attributes != -1 && entry.LinkTarget is not null)
        {
            throw new IOException($"'{path}' is a link that leads to nothing.");
        }

        if (existing.Type is FileType.Regular or FileType.Missing)
        {
            _draft = new Draft(existing.HoldsData ? UserPath.FollowLinks(target) : target, path, ownerOnly, token);
        }

        _file = _draft?.Stream ?? ExistingFile.Open(target, FileAccess.Write);
        _holdsData = _draft is not null || existing.HoldsData;
        Stream = OperatingSystem.IsBrowser() ? _file : new WriteBackStream(_file.SafeFileHandle, $"'{path}'");
        if (existing.Type == FileType.Regular && !ownerOnly)
        {
            KeepOwner();
        }
    }

    public Stream Stream { get; }

    /// <summary>Gives it the owner and the group of the file that it replaces, or the group, or neither.</summary>
    public void KeepOwner()
    {
        if (_draft is not null && UnixStatus.Of(_name) is { Identity.Type: FileType.Regular } replaced)
        {
            UnixFileSystem.TrySetOwner(_draft.Stream.SafeFileHandle, replaced.Owner);
        }
    }

    /// <summary>Puts the file in its place, durably. Without this call, nothing is left of it.</summary>
    /// <param name="replaced">If given, what the target must still be.</param>
    public void Commit(FileStamp? replaced = null) => UnixFileSystem.FlushFolder(Place(replaced));

    /// <summary>As <see cref="Commit"/>, but leaves the flush of the folder to a caller with many files.</summary>
    /// <returns>The folder to flush, or null if nothing was renamed.</returns>
    public string? Place(FileStamp? replaced = null, bool isBulk = false)
    {
        if (_holdsData && UnixFileSystem.IsPresent)
        {
            UnixFileSystem.Flush(_file!.SafeFileHandle, _name);
        }
        else if (_holdsData)
        {
            _file!.Flush(flushToDisk: true);
        }

        _draft?.Place(_overwrite, replaced);

        // Getting a name changes the file itself, which the flush of a folder covers only in bulk.
        if (_draft is { IsUnnamed: true } && !isBulk)
        {
            UnixFileSystem.Flush(_file!.SafeFileHandle, _name);
        }

        return _draft?.Folder;
    }

    public void Dispose()
    {
        Stream.Dispose();
        _file?.Dispose();
        _draft?.Dispose();
    }
}
