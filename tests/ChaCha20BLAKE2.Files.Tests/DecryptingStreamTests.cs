namespace ChaCha20BLAKE2.Files.Tests;

public class DecryptingStreamTests
{
    private static readonly byte[] Data = Plaintext((40 * Chunk) + 100);
    private static readonly byte[] File = Encrypt(Data);

    [Theory]
    [InlineData(0)]
    [InlineData(Chunk - 1)]
    [InlineData(Chunk)]
    [InlineData(Chunk + 1)]
    [InlineData(8 * Chunk)]
    [InlineData((37 * Chunk) + 5)]
    public async Task RandomReadsAndSeeksMatchAMemoryStream(int length)
    {
        var model = new MemoryStream(Plaintext(length));
        var source = new MemoryStream([.. "other data first"u8, .. Encrypt(model.ToArray())]) { Position = 16 };
        await using var reader = DecryptingStream.Open(source, Key);
        var random = new Random(length);
        for (int step = 0; step < 1500; step++)
        {
            int border = (random.Next((length / Chunk) + 2) * Chunk) + random.Next(-1, 2);
            int target = Math.Max(0, random.GetItems([border, random.Next(length + 9), length - random.Next(3)], 1)[0]);
            int size = random.Next(1 << random.Next(19));
            byte[] expected = new byte[size], actual = new byte[size];
            (long ofModel, long ofReader) = random.Next(9) switch
            {
                0 => (model.Position = target, reader.Position = target),
                1 => (model.Seek(target - length, SeekOrigin.End), reader.Seek(target - length, SeekOrigin.End)),
                2 => (
                    model.Seek(target - reader.Position, SeekOrigin.Current),
                    reader.Seek(target - reader.Position, SeekOrigin.Current)),
                3 => (model.ReadByte(), reader.ReadByte()),
                4 => (model.Read(expected), reader.Read(actual)),
                5 => (model.Read(expected), await reader.ReadAsync(actual)),
                6 => (
                    model.Read(expected),
                    await Task<int>.Factory.FromAsync(reader.BeginRead, reader.EndRead, actual, 0, size, null)),
                7 => (ReadAt(model, expected, target), reader.ReadAt(actual, target)),
                _ => (ReadAt(model, expected, target), await reader.ReadAtAsync(actual, target)),
            };

            Assert.Equal((ofModel, model.Position, model.Length), (ofReader, reader.Position, reader.Length));
            Same(expected, actual);
        }

        static int ReadAt(MemoryStream model, byte[] buffer, int offset) =>
            new MemoryStream(model.ToArray()) { Position = offset }.Read(buffer);
    }

    [Theory]
    [InlineData(20 * Chunk, 4096, 1)]
    [InlineData(20 * Chunk, Chunk, 1)]
    [InlineData((20 * Chunk) - 1, 2, 2)]
    [InlineData((20 * Chunk) + 1, 10 * Chunk, 11)]
    public void ASeekCostsOnlyTheChunksThatItTouches(int offset, int length, int chunks)
    {
        var source = new WatchedStream(File) { Seekable = true };
        using var reader = DecryptingStream.Open(source, Key);
        source.BytesRead = 0;

        reader.ReadAt(new byte[length], offset);
        Assert.Equal(chunks * SealedChunk, source.BytesRead);

        reader.Position = offset;
        reader.ReadExactly(new byte[length]);
        Assert.Equal(2 * chunks * SealedChunk, source.BytesRead);
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void SmallReadsAreServedFromGroupsOfChunks(bool seekable)
    {
        var source = new WatchedStream(File) { Seekable = seekable };
        using var reader = DecryptingStream.Open(source, Key);

        byte[] read = [.. Data.Select(_ => (byte)reader.ReadByte())];

        Same(Data, read);
        Assert.Equal(-1, reader.ReadByte());
        Assert.InRange(source.Calls, 1, 3 + (40 / 8));
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task ManyThreadsReadAtOffsetsAtOnce(bool onDisk)
    {
        Stream source = onDisk
            ? System.IO.File.Create(Path.GetTempFileName(), 4096, FileOptions.DeleteOnClose)
            : new WatchedStream { Seekable = true };
        source.Write(File);
        source.Position = 0;
        await using var reader = DecryptingStream.Open(source, Key);
        var sequential = new MemoryStream();

        await Task.WhenAll([Task.Run(() => reader.CopyTo(sequential, 99)), .. Enumerable.Range(0, 6).Select(Read)]);

        Same(Data, sequential.ToArray());

        Task Read(int seed) => Task.Run(async () =>
        {
            var random = new Random(seed);
            byte[] buffer = new byte[20_000];
            for (int i = 0; i < 200; i++)
            {
                int offset = random.Next(Data.Length - buffer.Length);
                _ = i % 2 == 0 ? reader.ReadAt(buffer, offset) : await reader.ReadAtAsync(buffer, offset);
                Same(Data.AsSpan(offset, buffer.Length), buffer);
            }
        });
    }

    [Fact]
    public async Task SeekingAndTheLengthMakeNoSynchronousCall()
    {
        var source = new WatchedStream(File) { Seekable = true, AsyncOnly = true };
        await using DecryptingStream reader = await DecryptingStream.OpenAsync(source, Key);
        byte[] last = new byte[10];

        Assert.Equal(Data.Length - 10, reader.Seek(-10, SeekOrigin.End));
        await reader.ReadExactlyAsync(last);

        Same(Data.AsSpan(^10), last);
    }

    [Fact]
    public void WhatCannotBeDoneThrowsAsOtherStreamsDo()
    {
        using DecryptingStream pipe = DecryptingStream.Open(new WatchedStream(File), Key);
        using DecryptingStream file = DecryptingStream.Open(new MemoryStream(File), Key);

        Assert.Equal((false, true), (pipe.CanSeek, file.CanSeek));
        Assert.Throws<NotSupportedException>(() => pipe.Length);
        Assert.Throws<NotSupportedException>(() => pipe.Position = 1);
        Assert.Throws<NotSupportedException>(() => pipe.ReadAt(new byte[1], 0));
        Assert.Throws<NotSupportedException>(() => file.WriteByte(0));
        Assert.Throws<IOException>(() => file.Seek(-1, SeekOrigin.Begin));
        Assert.Throws<ArgumentOutOfRangeException>(() => file.ReadAt(new byte[1], -1));
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task LeaveOpenDecidesWhatDisposalOrAFailedOpenCloses(bool leaveOpen)
    {
        WatchedStream opened = new(File), refused = new(File) { AsyncOnly = true };

        DecryptingStream.Open(opened, Key, leaveOpen: leaveOpen).Dispose();
        await Assert.ThrowsAsync<EncryptedFileException>(
            () => DecryptingStream.OpenAsync(refused, OtherKey, leaveOpen: leaveOpen));

        Assert.Equal((!leaveOpen, !leaveOpen), (opened.IsDisposed, refused.IsDisposed));
    }
}
