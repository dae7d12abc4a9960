namespace Shared;

/// <summary>The type bits of a Unix file mode.</summary>
internal enum FileType
{
    Missing = 0,
    Pipe = 0x1000,
    CharacterDevice = 0x2000,
    Directory = 0x4000,
    BlockDevice = 0x6000,
    Regular = 0x8000,
}
