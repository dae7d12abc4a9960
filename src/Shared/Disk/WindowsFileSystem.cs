using System.Runtime.InteropServices;
using System.Runtime.Versioning;
using System.Security.AccessControl;
using System.Security.Principal;
using Microsoft.Win32.SafeHandles;

namespace Shared;

/// <summary>What System.IO lacks on Windows, where one file has many names and a name does not show a device.</summary>
[SupportedOSPlatform("windows")]
internal static partial class WindowsFileSystem
{
    private const string Kernel32 = "kernel32";
    private const int Disk = 1;
    private const int Character = 2;
    private const int Pipe = 3;

    /// <summary>Null if the system does not say. A device has its name, such as CON, in capitals.</summary>
    public static FileIdentity? Identify(string fullPath)
    {
        const uint NoAccess = 0, FoldersToo = 0x0200_0000, Anonymously = 0x0010_0000;
        string name = fullPath switch
        {
            ['\\', '\\' or '?', '.' or '?', '\\', .. string rest] => rest,
            ['\\', '\\', .. string share] => @"UNC\" + share,
            _ => fullPath,
        };

        // Opening a pipe would use up its server's connection.
        string[] parts = name.ToUpperInvariant().Split('\\');
        if (parts is ["PIPE", _, ..] or ["UNC", _, "PIPE", _, ..])
        {
            return new(FileType.Pipe, 0, 0, string.Join('\\', parts));
        }

        // The prefix lifts the limit of 260 characters.
        using SafeFileHandle file = CreateFileW(
            @"\\?\" + name, NoAccess, FileShare.ReadWrite | FileShare.Delete, 0, FileMode.Open,
            FoldersToo | Anonymously, 0);
        if (parts is [string device])
        {
            // One that does not open like this, such as the console, is no disk.
            bool isDisk = !file.IsInvalid && GetFileType(file) == Disk;
            return new(isDisk ? FileType.BlockDevice : FileType.CharacterDevice, 0, 0, device);
        }

        return file.IsInvalid ? null : Identify(file);
    }

    /// <summary>Null if the system does not say.</summary>
    public static FileIdentity? Identify(SafeFileHandle file) => GetFileType(file) switch
    {
        // ReFS and network shares may give no ID, which they show as 0, as -1 or by failing.
        Disk => GetFileInformationByHandle(file, out Information information)
            && information.Identity is { Inode: not (0 or -1) } identity ? identity : ByFinalName(file),
        Character => new(FileType.CharacterDevice, 0, 0),

        // A pipe has no ID, so only the same handle is known to be the same pipe.
        Pipe => new(FileType.Pipe, -1, file.DangerousGetHandle()),
        _ => null,
    };

    /// <summary>By the name that is left once links, prefixes and 8.3 names are resolved.</summary>
    public static FileIdentity? ByFinalName(SafeFileHandle file)
    {
        const int LongestPath = 32768;
        char[] name = new char[LongestPath];
        int length = GetFinalPathNameByHandleW(file, name, name.Length, 0);
        return length is > 0 and < LongestPath ? FileIdentity.ByName(new string(name, 0, length)) : null;
    }

    public static FileStream Create(string path, bool ownerOnly)
    {
        FileSecurity? security = null;
        if (ownerOnly)
        {
            using var user = WindowsIdentity.GetCurrent();
            security = new FileSecurity();
            security.SetAccessRuleProtection(isProtected: true, preserveInheritance: false);
            security.AddAccessRule(new(user.User!, FileSystemRights.FullControl, AccessControlType.Allow));
        }

        return new FileInfo(path).Create(
            FileMode.CreateNew, FileSystemRights.Write, FileShare.Delete, bufferSize: 1, FileOptions.None, security);
    }

    [LibraryImport(Kernel32, StringMarshalling = StringMarshalling.Utf16)]
    private static partial SafeFileHandle CreateFileW(
        string path, uint access, FileShare share, nint security, FileMode mode, uint flags, nint template);

    [LibraryImport(Kernel32)]
    private static partial int GetFileType(SafeFileHandle file);

    [LibraryImport(Kernel32)]
    [return: MarshalAs(UnmanagedType.Bool)]
    private static partial bool GetFileInformationByHandle(SafeFileHandle file, out Information information);

    [LibraryImport(Kernel32, StringMarshalling = StringMarshalling.Utf16)]
    private static partial int GetFinalPathNameByHandleW(SafeFileHandle file, Span<char> name, int capacity, int flags);

    /// <summary>BY_HANDLE_FILE_INFORMATION.</summary>
    [StructLayout(LayoutKind.Explicit, Size = 52)]
    private readonly struct Information
    {
        [FieldOffset(0)]
        private readonly int _attributes;

        [FieldOffset(28)]
        private readonly uint _volume;

        [FieldOffset(44)]
        private readonly uint _idHigh;

        [FieldOffset(48)]
        private readonly uint _idLow;

        public FileIdentity Identity => new(
            ((FileAttributes)_attributes).HasFlag(FileAttributes.Directory) ? FileType.Directory : FileType.Regular,
            _volume,
            ((long)_idHigh << 32) | _idLow);
    }
}
