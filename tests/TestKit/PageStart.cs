using System.Runtime.InteropServices;

namespace TestKit;

/// <summary>The opposite of <see cref="PageEnd"/>: memory that starts after an unreadable page.</summary>
public sealed unsafe partial class PageStart : IDisposable
{
    private const int NoAccess = 0, ReadAndWrite = 3;

    private static readonly nuint PageSize = (nuint)Environment.SystemPageSize;

    private readonly byte* _guard;
    private readonly int _capacity;

    public PageStart(int capacity)
    {
        Assert.SkipWhen(OperatingSystem.IsWindows(), "This needs mprotect.");
        _capacity = capacity;
        _guard = (byte*)NativeMemory.AlignedAlloc(PageSize + (nuint)capacity, PageSize);
        Assert.Equal(0, Protect(_guard, PageSize, NoAccess));
    }

    /// <summary>Copies the bytes so that their first one is the first that can be read.</summary>
    public Span<byte> Place(ReadOnlySpan<byte> content)
    {
        Span<byte> start = new Span<byte>(_guard + PageSize, _capacity)[..content.Length];
        content.CopyTo(start);
        return start;
    }

    public void Dispose()
    {
        Assert.Equal(0, Protect(_guard, PageSize, ReadAndWrite));
        NativeMemory.AlignedFree(_guard);
    }

    [LibraryImport("libc", EntryPoint = "mprotect")]
    private static partial int Protect(byte* address, nuint length, int access);
}
