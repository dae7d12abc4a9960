using static ChaChaFrames.FrameDirection;

namespace ChaChaFrames.Tests;

public sealed class FileCounterStoreTests : IDisposable
{
    private const int FirstPointer = 8, SecondPointer = 24, Log = 40;

    private readonly DirectoryInfo _folder = Directory.CreateTempSubdirectory();

    private string FilePath => Path.Combine(_folder.FullName, "state", "test.counters");

    public void Dispose() => _folder.Delete(recursive: true);

    [Fact]
    public void ANewStoreSaysSoAndKeepsDirectionsApart()
    {
        using (var store = new FileCounterStore(FilePath))
        {
            Assert.True(store.IsNew);
            store.Write(FromNode, [new(1, 10), new(uint.MaxValue, FrameSender.MaxCounter)]);
            store.Write(ToNode, [new(1, 20)]);
            store.Write(ToNode, [new(1, 19)]);
        }

        using var again = new FileCounterStore(FilePath);
        Assert.False(again.IsNew);
        Assert.Equal((10UL, 20UL, 0UL), (again.Read(FromNode, 1), again.Read(ToNode, 1), again.Read(ToNode, 2)));
        Assert.Equal(FrameSender.MaxCounter, again.Read(FromNode, uint.MaxValue));
    }

    // The fixture stands for what users have stored. Never regenerate it.
    [Fact]
    public void TheVersion1FixtureOpens()
    {
        Put(File.ReadAllBytes(Path.Combine(AppContext.BaseDirectory, "Fixtures", "counters-v1.bin")));
        using var store = new FileCounterStore(FilePath);
        Assert.Equal((6UL, 3UL), (store.Read(FromNode, 7), store.Read(ToNode, 7)));
        Assert.Equal(FrameSender.MaxCounter, store.Read(ToNode, uint.MaxValue));
        Assert.Equal(0UL, store.Read(FromNode, 9));
    }

    [Fact]
    public void ASecondStoreCannotOpenTheFileUntilTheFirstIsDisposed()
    {
        var first = new FileCounterStore(FilePath);
        Assert.Throws<IOException>(() => new FileCounterStore(FilePath));
        first.Dispose();
        Assert.Throws<ObjectDisposedException>(() => first.Read(ToNode, 1));
        new FileCounterStore(FilePath).Dispose();
    }

    [Fact]
    public void NorThroughALinkToIt()
    {
        Assert.SkipWhen(OperatingSystem.IsWindows(), "Making a link takes a privilege.");
        string link = Path.Combine(_folder.FullName, "link");
        using (new FileCounterStore(FilePath))
        {
            File.CreateSymbolicLink(link, FilePath);
            Assert.Throws<IOException>(() => new FileCounterStore(link));
        }

        using var throughLink = new FileCounterStore(link);
        Assert.Throws<IOException>(() => new FileCounterStore(FilePath));
    }

    [Fact]
    public void MakingAStoreKeepsEveryOtherFile()
    {
        Directory.CreateDirectory(Path.GetDirectoryName(FilePath));
        File.WriteAllBytes(FilePath + ".new", "CCF"u8);
        using var store = new FileCounterStore(FilePath);
        Assert.True(store.IsNew);
        Assert.Equal("CCF", File.ReadAllText(FilePath + ".new"));
        Assert.Equal(3, Directory.GetFiles(Path.GetDirectoryName(FilePath)).Length);
    }

    [Fact]
    public void TheParentOfALinkIsThatOfItsTarget()
    {
        Assert.SkipWhen(OperatingSystem.IsWindows(), "Windows takes it for the parent of the link.");
        Directory.CreateSymbolicLink(
            Path.Combine(_folder.FullName, "link"), _folder.CreateSubdirectory("state/inner").FullName);
        new FileCounterStore(Path.Combine(_folder.FullName, "link/../test.counters")).Dispose();
        Assert.True(File.Exists(FilePath));
    }

    [Fact]
    public void EveryTruncationIsRefusedAndLeftAsItIs()
    {
        byte[] whole = WriteAll(5, devices: 3);
        for (int length = 0; length < whole.Length; length++)
        {
            AssertRefused(whole[..length]);
        }
    }

    [Fact]
    public void ADamagedByteIsRefusedUnlessTheOtherPointerMakesItGood()
    {
        WriteAll(4, devices: 3);
        byte[] whole = WriteAll(5, devices: 3);
        for (int offset = 0; offset < whole.Length; offset++)
        {
            byte[] damaged = [.. whole];
            damaged[offset] ^= 0x04;
            if (offset is >= FirstPointer and < Log)
            {
                Assert.Equal(5UL, ReadAll(damaged, devices: 3));
                Assert.Equal(whole, File.ReadAllBytes(FilePath));
            }
            else
            {
                AssertRefused(damaged);
            }
        }
    }

    [Fact]
    public void ANewerVersionIsNamed()
    {
        byte[] file = WriteAll(1, devices: 1);
        file[7] = 2;
        Assert.Contains("newer release", AssertRefused(file));
    }

    // Rebuilds what a power cut could leave of each write, through appends and both kinds of snapshot.
    [Fact]
    public void APowerCutLeavesTheOldCountersOrTheNewAndTheFileStaysBounded()
    {
        const int Devices = 600;
        byte[] before = WriteAll(1, Devices);
        HashSet<int> logStarts = [];
        for (ulong counter = 2; counter <= 16; counter++)
        {
            byte[] after = WriteAll(counter, Devices);
            byte[] oldHeader = before[..Log], newLog = after[Log..];
            byte[] newFirstPointer = [.. after[..SecondPointer], .. before[SecondPointer..Log]];
            int firstChange = before.AsSpan(Log).CommonPrefixLength(newLog);
            byte[] halfLog = Torn(newLog, before[Log..], firstChange + 100);

            // Before the first flush, the log and the first pointer reach the disk in any order, or in part.
            Assert.Equal(counter - 1, ReadAll([.. oldHeader, .. halfLog], Devices));
            Assert.Equal(counter - 1, ReadAll([.. oldHeader, .. newLog], Devices));
            Assert.Equal(counter - 1, ReadAll([.. newFirstPointer, .. halfLog], Devices));
            Assert.Equal(counter - 1, ReadAll([.. Torn(after, oldHeader, FirstPointer + 10), .. newLog], Devices));
            Assert.Equal(counter, ReadAll([.. newFirstPointer, .. newLog], Devices));
            Assert.Equal(counter, ReadAll([.. Torn(after, oldHeader, SecondPointer + 10), .. newLog], Devices));

            Assert.Equal(after, File.ReadAllBytes(FilePath));
            Assert.InRange(after.Length, 0, 2 * 12 * ((5 * Devices) + 1024));
            logStarts.Add(BitConverter.ToInt32(after, FirstPointer));
            before = after;
        }

        Assert.Equal(2, logStarts.Count);
        Assert.Equal(Log, BitConverter.ToInt32(before, FirstPointer));
    }

    private static byte[] Torn(byte[] written, byte[] old, int count) => [.. written[..count], .. old.Skip(count)];

    private byte[] WriteAll(ulong counter, int devices)
    {
        using (var store = new FileCounterStore(FilePath))
        {
            store.Write(FromNode, [.. Enumerable.Range(0, devices).Select(n => KeyValuePair.Create((uint)n, counter))]);
        }

        return File.ReadAllBytes(FilePath);
    }

    /// <summary>The counter that all devices have in a file with these bytes.</summary>
    private ulong ReadAll(byte[] file, int devices)
    {
        Put(file);
        using var store = new FileCounterStore(FilePath);
        return Assert.Single(Enumerable.Range(0, devices).Select(n => store.Read(FromNode, (uint)n)).Distinct());
    }

    private string AssertRefused(byte[] file)
    {
        Put(file);
        string message = Assert.Throws<InvalidDataException>(() => new FileCounterStore(FilePath)).Message;
        Assert.Contains(FilePath, message);
        Assert.Equal(file, File.ReadAllBytes(FilePath));
        return message;
    }

    private void Put(byte[] file)
    {
        Directory.CreateDirectory(Path.GetDirectoryName(FilePath));
        File.WriteAllBytes(FilePath, file);
    }
}
