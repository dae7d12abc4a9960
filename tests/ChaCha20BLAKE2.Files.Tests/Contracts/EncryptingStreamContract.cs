namespace ChaCha20BLAKE2.Files.Tests;

public abstract class EncryptingStreamContract(Format format) : FileContract(format)
{
    [Theory]
    [InlineData(0)]
    [InlineData(100)]
    [InlineData(65536)]
    [InlineData(BlockOfChunks)]
    [InlineData(BlockOfChunks + 1)]
    public void DisposeAloneLeavesAFileThatReadsAsTruncated(int length)
    {
        var file = new WatchedStream();
        using (var writer = new EncryptingStream(file, Key))
        {
            writer.Write(Plaintext(length));
        }

        Assert.Contains("CryptoStream", Refused(EncryptedFileError.Truncated, () => Decrypt(file.Bytes)).Message);
    }

    [Theory]
    [InlineData(0)]
    [InlineData(1)]
    [InlineData(65535)]
    [InlineData(65536)]
    [InlineData(65537)]
    [InlineData(131072)]
    [InlineData(BlockOfChunks - 1)]
    [InlineData(BlockOfChunks)]
    [InlineData(BlockOfChunks + 1)]
    [InlineData(3 * BlockOfChunks)]
    public async Task EveryWayWritesWhatTheReferenceAndEveryWayRead(int length)
    {
        byte[] plaintext = Plaintext(length);
        foreach ((Way way, bool seekable) in Ways.WithAndWithoutSeeking)
        {
            WatchedStream file = new() { AsyncOnly = way.IsAsync() }, decrypted = new() { AsyncOnly = way.IsAsync() };
            await way.Encrypt(Key, new WatchedStream(plaintext) { AsyncOnly = way.IsAsync() }, file);
            var source = new WatchedStream(file.Bytes) { AsyncOnly = way.IsAsync(), Seekable = seekable };
            await way.Decrypt(Key, source, decrypted);

            Same(plaintext, Format.Reference(file.Bytes));
            Same(plaintext, decrypted.Bytes);
            Assert.Equal(1, file.Flushes);
            Assert.Equal(
                length, EncryptedFileHeader.Read(new MemoryStream(file.Bytes)).GetPlaintextLength(file.Bytes.Length));
        }
    }

    [Fact]
    public async Task AWriteThatOverlapsAnotherFailsTheStream()
    {
        using var held = new ManualResetEventSlim();
        var destination = new WatchedStream { BeforeCall = _ => held.Wait(Patience) };
        await using var writer = new EncryptingStream(destination, Key);
        Task first = Task.Run(() => writer.WriteAsync(Data).AsTask());
        Assert.True(SpinWait.SpinUntil(() => destination.Calls > 0, Patience));

        await Assert.ThrowsAsync<InvalidOperationException>(() => writer.WriteAsync(Data).AsTask());
        held.Set();
        await first;

        Assert.Throws<InvalidOperationException>(() => writer.Write(Data));
        Assert.Throws<InvalidOperationException>(writer.Complete);
        Refused(EncryptedFileError.Truncated, () => Decrypt(destination.Bytes));
    }

    [Fact]
    public void SmallWritesAreGatheredIntoBlocksOfChunks()
    {
        byte[] data = Plaintext((2 * BlockOfChunks) + 3);
        var file = new WatchedStream();
        using var writer = new EncryptingStream(file, Key);

        Array.ForEach(data, writer.WriteByte);
        writer.Complete();

        int block = BlockOfChunks / Chunk * SealedChunk;
        Assert.Equal([Header, block, block, 3 + Tag], file.WriteSizes);
        Same(data, Decrypt(file.Bytes));
    }

    [Fact]
    public async Task AnyMixOfWritesAndFlushesGivesTheSameFile()
    {
        byte[] data = Plaintext(3_000_000);
        var file = new WatchedStream();
        await using var writer = new EncryptingStream(file, Key);
        var random = new Random(1);
        for (int at = 0, count; at < data.Length; at += count)
        {
            count = Math.Min(data.Length - at, random.Next(1 << random.Next(19)));
            if (random.Next(2) == 0)
            {
                writer.Write(data, at, count);
                continue;
            }

            await Task.Factory.FromAsync(writer.BeginWrite, writer.EndWrite, data, at, count, null);
            await writer.FlushAsync();
            int surelyNotLast = at + count - (Format.Id == EncryptedFileFormat.Age ? 1 : 0);
            Assert.Equal(At(surelyNotLast / Chunk), file.WriteSizes.Sum());
        }

        await writer.CompleteAsync();

        Same(data, Format.Reference(file.Bytes));
    }

    [Fact]
    public void NothingIsAddedToACompleteFile()
    {
        var file = new WatchedStream();
        using var writer = new EncryptingStream(file, Key);
        writer.WriteByte(7);

        writer.Complete();
        writer.Complete();
        writer.Flush();

        Assert.Throws<InvalidOperationException>(() => writer.WriteByte(8));
        Assert.Equal([7], Decrypt(file.Bytes));
    }

    [Fact]
    public void AFailedWriteCannotBeCompleted()
    {
        var file = new WatchedStream { BeforeCall = call => _ = call == 1 ? throw new IOException() : 0 };
        using var writer = new EncryptingStream(file, Key);

        Assert.Throws<IOException>(() => writer.Write(Plaintext(BlockOfChunks + 1)));

        Assert.Throws<IOException>(() => writer.WriteByte(0));
        Assert.Throws<IOException>(writer.Complete);
        Assert.Equal(Header, file.Bytes.Length);
    }

    [Fact]
    public async Task ACancelledWriteCannotBeCompleted()
    {
        await using var writer = new EncryptingStream(Stream.Null, Key);

        await Assert.ThrowsAnyAsync<OperationCanceledException>(
            () => writer.WriteAsync(new byte[1], new(true)).AsTask());

        await Assert.ThrowsAnyAsync<OperationCanceledException>(() => writer.CompleteAsync());
    }

    // Two calls at once could encrypt two plaintexts under one chunk number.
    [Fact]
    public void ASecondCallDuringAWriteIsRefused()
    {
        EncryptingStream writer = null;
        var file = new WatchedStream
        {
            BeforeCall = _ => Assert.Throws<InvalidOperationException>(() => writer.WriteByte(0)),
        };
        using (writer = new EncryptingStream(file, Key))
        {
            writer.Complete();
        }

        Assert.Empty(Decrypt(file.Bytes));
    }

    // A write that slipped in after the last chunk would go out under that chunk's nonce.
    [Fact]
    public async Task NoWriteThatRacesWithCompleteIsAccepted()
    {
        EncryptingStream ending = null;
        int accepted = 0;
        bool done = false, rivalIsReady = false;
        Task rival = Task.Factory.StartNew(Rival, TaskCreationOptions.LongRunning);

        for (int round = 0; round < 2000; round++)
        {
            EncryptingStream writer = null;
            var file = new WatchedStream(Stream.Null) { BeforeCall = call => StartRival(call == 2) };
            writer = new EncryptingStream(file, Key);
            for (int spins = 0; spins < 2000 && !Volatile.Read(ref rivalIsReady); spins++)
            {
                Thread.SpinWait(1);
            }

            writer.Complete();

            // The flush is the last thing that Complete does, so the rival sets out just as that call ends.
            void StartRival(bool isFlush)
            {
                if (isFlush)
                {
                    Volatile.Write(ref rivalIsReady, false);
                    Volatile.Write(ref ending, writer);
                    Thread.SpinWait(round % 12);
                }
            }
        }

        Volatile.Write(ref done, true);
        await rival;
        Assert.Equal(0, accepted);

        void Rival()
        {
            while (!Volatile.Read(ref done))
            {
                if (Volatile.Read(ref ending) is { } writer)
                {
                    Exception refusal = Record.Exception(() => writer.WriteByte(1));
                    accepted += refusal is InvalidOperationException ? 0 : 1;
                    Volatile.Write(ref ending, null);
                    Volatile.Write(ref rivalIsReady, true);
                }
            }
        }
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public async Task LeaveOpenDecidesWhatDisposalCloses(bool leaveOpen)
    {
        WatchedStream first = new(), second = new() { AsyncOnly = true };
        EncryptingStream writer = new(first, Key, leaveOpen: leaveOpen);

        writer.Dispose();
        await new EncryptingStream(second, Key, leaveOpen: leaveOpen).DisposeAsync();

        Assert.Equal((!leaveOpen, !leaveOpen), (first.IsDisposed, second.IsDisposed));
        Assert.False(writer.CanWrite);
        Assert.Throws<ObjectDisposedException>(writer.Complete);
    }
}
