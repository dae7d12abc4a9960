using System.Formats.Tar;
using CsCheck;

namespace ChaCha20BLAKE2.Files.Tests;

public abstract class SalvageContract(Format format) : FileContract(format)
{
    [Theory]
    [InlineData(0)]
    [InlineData(65536)]
    [InlineData(BlockOfChunks)]
    [InlineData(BlockOfChunks + 1)]
    public async Task ASoundFileComesBackWhole(int length)
    {
        var output = new WatchedStream { AsyncOnly = true };

        SalvageReport report = await EncryptedFile.SalvageAsync(
            new WatchedStream(Encrypt(Data[..length])) { AsyncOnly = true }, output, Key);

        Assert.Equal((length, true, null), (report.Length, report.IsComplete, report.Error));
        Same(Data.AsSpan(0, length), output.Bytes);
    }

    [Theory]
    [InlineData(0, 1)]
    [InlineData(10, 1)]
    [InlineData(10, 4096)]
    [InlineData(65535, 1)]
    [InlineData(65535, 40)]
    [InlineData(65536, 2)]
    [InlineData(BlockOfChunks - 100, 100)]
    [InlineData(BlockOfChunks - 100, 4096)]
    [InlineData(BlockOfChunks + 5, 512)]
    public void AddedBytesCostNothingAndAreReported(int length, int added)
    {
        byte[] file = Encrypt(Data[..length]);
        foreach (int mostPerRead in new[] { 1000, int.MaxValue })
        {
            var output = new MemoryStream();

            SalvageReport report = EncryptedFile.Salvage(
                new WatchedStream([.. file, .. Plaintext(added)]) { MostPerRead = mostPerRead }, output, Key);

            Same(Data.AsSpan(0, length), output.ToArray());
            Assert.True(report.IsComplete);
            Assert.Equal(file.Length, report.Error.Offset);
            Assert.Contains($"last chunk ends at byte {file.Length}, and {added} byte", report.Error.Message);
        }
    }

    [Fact]
    public void TheSearchForTheEndIsBoundedAndHidesNoEarlierDamage()
    {
        SalvageReport tooMany = EncryptedFile.Salvage(new MemoryStream([.. File, .. new byte[4097]]), Stream.Null, Key);
        SalvageReport damaged =
            EncryptedFile.Salvage(new MemoryStream([.. Flipped(File, At(39)), 0]), Stream.Null, Key);

        Assert.Equal((true, 40 * Chunk), (tooMany.EndIsMissing, tooMany.Length));
        Assert.Equal((false, Data.Length, At(39)), (damaged.EndIsMissing, damaged.Length, damaged.Error.Offset));
        Assert.Equal([39], damaged.LostRanges.SelectMany(ChunksIn));
    }

    [Fact]
    public void EveryAuthenticChunkStandsAtItsOffsetAndNothingElseIsWritten()
    {
        var cases = Gen.Select(Gen.Int[0, 40].HashSet[0, 12], Gen.Int[0, 3], Gen.Int[Header, File.Length], Gen.Bool);
        foreach (var (damaged, cuts, cutAt, seekable) in cases.Cases(60))
        {
            byte[] file = damaged.Aggregate(File, (bytes, chunk) => Flipped(bytes, At(chunk) + chunk));
            file = cuts == 0 ? file[..cutAt] : file;
            int[] good = [.. Enumerable.Range(0, 41)
                .Where(chunk => !damaged.Contains(chunk) && Math.Min(At(chunk + 1), File.Length) <= file.Length)];
            byte[] expected = Data[..Math.Min(Data.Length, (good.LastOrDefault(-1) + 1) * Chunk)];
            long[] lost = [.. damaged.Where(chunk => chunk * Chunk < expected.Length).Order()];
            Array.ForEach(lost, chunk => Array.Clear(expected, (int)chunk * Chunk, Chunk));
            var output = new WatchedStream();

            SalvageReport report =
                EncryptedFile.Salvage(new WatchedStream(file) { Seekable = seekable }, output, Key);

            Same(expected, output.Bytes);
            Assert.Equal(lost, report.LostRanges.SelectMany(ChunksIn));
            Assert.Equal(lost.Count(chunk => !lost.Contains(chunk - 1)), report.LostRanges.Count);
            Assert.Equal((expected.Length, !good.Contains(40)), (report.Length, report.EndIsMissing));
            Assert.Equal(good.Length == 41, report.IsComplete);
            Assert.Equal(Record.Exception(() => Decrypt(file))?.Message, report.Error?.Message);
        }
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void ASectorThatCannotBeReadCostsOnlyItsChunk(bool armor)
    {
        byte[] file = Encrypt(Data, Key, new() { Armor = armor });
        long bad = (((armor ? At(7) / 48 * 65 : At(7)) / 4096) + 2) * 4096;
        var failure = new IOException("Input/output error");
        var disk = new VirtualStream(file.Length)
        {
            OnRead = (buffer, position) => position < bad + 4096 && position + buffer.Length > bad
                ? throw failure
                : new MemoryStream(file) { Position = position }.Read(buffer),
        };
        var output = new MemoryStream();

        SalvageReport report = EncryptedFile.Salvage(disk, output, Key);

        Assert.Equal([7], report.LostRanges.SelectMany(ChunksIn));
        Assert.Same(failure, report.ReadError);
        Same([.. Data[..(7 * Chunk)], .. new byte[Chunk], .. Data[(8 * Chunk)..]], output.ToArray());
    }

    [Fact]
    public void ATarOf300FilesGivesBackAllItsOtherBytes()
    {
        byte[] tar = TarOf300Files(), expected = tar[..(24 * Chunk)];
        Array.Clear(expected, 3 * Chunk, Chunk);
        Array.Clear(expected, 17 * Chunk, Chunk);
        DirectoryInfo folder = Directory.CreateTempSubdirectory();
        string backup = Path.Join(folder.FullName, "backup"), rescued = Path.Join(folder.FullName, "rescued");
        System.IO.File.WriteAllBytes(backup, Flipped(Flipped(Encrypt(tar), At(3)), At(17))[..(At(24) + 999)]);

        SalvageReport report = EncryptedFile.Salvage(backup, rescued, Key);

        Same(expected, System.IO.File.ReadAllBytes(rescued));
        Assert.Equal([3, 17], report.LostRanges.SelectMany(ChunksIn));
        Assert.True(report.EndIsMissing);
        folder.Delete(recursive: true);
    }

    [Fact]
    public void TarReaderGetsTheGoodEntriesFromTheSalvagedArchive()
    {
        byte[] cut = Encrypt(TarOf300Files())[..At(10)];
        using var direct = new TarReader(DecryptingStream.Open(new MemoryStream(cut), Key));
        var rescued = new MemoryStream();
        var entries = new List<TarEntry>();

        Refused(EncryptedFileError.Truncated, () => direct.GetNextEntry());
        EncryptedFile.Salvage(new MemoryStream(cut), rescued, Key);
        using var reader = new TarReader(new MemoryStream(rescued.ToArray()));
        Assert.Throws<EndOfStreamException>(() =>
        {
            while (reader.GetNextEntry(copyData: true) is { } entry)
            {
                entries.Add(entry);
            }
        });

        // Each of the first 120 entries takes a header and ten blocks of 512 bytes.
        Assert.Equal(10 * Chunk / (11 * 512), entries.Count);
        Assert.All(entries, (entry, i) => Same(Plaintext(5000 + i), ((MemoryStream)entry.DataStream).ToArray()));
    }

    [Fact]
    public void AWrongSecretOrARangeIsStillRefused()
    {
        Refused(
            EncryptedFileError.WrongSecretOrContext,
            () => EncryptedFile.Salvage(new MemoryStream(File), Stream.Null, OtherKey));
        Assert.Throws<ArgumentException>(
            "options", () => EncryptedFile.Salvage(new MemoryStream(File), Stream.Null, Key, new() { Offset = 1 }));
    }

    private static byte[] TarOf300Files()
    {
        var tar = new MemoryStream();
        using (var writer = new TarWriter(tar))
        {
            for (int i = 0; i < 300; i++)
            {
                writer.WriteEntry(new UstarTarEntry(TarEntryType.RegularFile, $"{i}")
                {
                    DataStream = new MemoryStream(Plaintext(5000 + i)),
                });
            }
        }

        return tar.ToArray();
    }

    private IEnumerable<long> ChunksIn(PlaintextRange range)
    {
        Assert.Equal((0, 0), (range.Offset % Chunk, range.Length % Chunk));
        return Enumerable.Range(0, (int)(range.Length / Chunk)).Select(chunk => (range.Offset / Chunk) + chunk);
    }
}
