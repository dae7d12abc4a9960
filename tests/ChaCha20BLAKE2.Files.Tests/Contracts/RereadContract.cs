using CsCheck;

namespace ChaCha20BLAKE2.Files.Tests;

public sealed class Cb2RereadTests() : RereadContract(Format.Cb2);

public sealed class AgeRereadTests() : RereadContract(Format.Age);

/// <summary>Seeks in <see cref="EncryptedFile.EncryptOnRead"/>. No position may give two different bytes.</summary>
public abstract class RereadContract(Format format) : CiphertextContract(format)
{
    [Theory]
    [InlineData(0)]
    [InlineData(12_345)]
    public void PartsInAnyOrderMakeOneFile(int start)
    {
        const int Part = 70_001;
        var source = new MemoryStream(Data) { Position = start };
        using Stream body = EncryptedFile.EncryptOnRead(source, Key);
        byte[] file = new byte[body.Length];

        for (int at = file.Length / Part * Part; at >= 0; at -= Part)
        {
            ReadAt(body, at, Math.Min(Part, file.Length - at)).CopyTo(file, at);
        }

        Same(Data.AsSpan(start), Format.Reference(file));
        Assert.Equal(0, body.Seek(-file.Length, SeekOrigin.End));
        Same(file, Rest(body));
        Assert.Equal(file.Length + 5, body.Seek(5, SeekOrigin.Current));
        Assert.Equal(-1, body.ReadByte());
        Assert.Throws<IOException>(() => body.Seek(-1, SeekOrigin.Begin));
    }

    [Fact]
    public void ASourcePastItsEndIsEmpty()
    {
        using Stream body = EncryptedFile.EncryptOnRead(new MemoryStream(new byte[5]) { Position = 9 }, Key);

        Assert.Empty(Format.Reference(Rest(body)));
    }

    [Fact]
    public void ASourceThatSomeoneMovesIsPutBack()
    {
        var source = new MemoryStream(Data);
        using Stream body = EncryptedFile.EncryptOnRead(source, Key);
        byte[] start = ReadAt(body, 0, At(1));

        source.Position = 7;

        Same(Data, Format.Reference([.. start, .. Rest(body)]));
    }

    [Fact]
    public async Task ARetryMayRewindAndReadWhileTheReadThatItGaveUpIsUnderWay()
    {
        var source = new StalledStream(Data);
        await using Stream body = await EncryptedFile.EncryptOnReadAsync(source, Key);
        byte[] abandoned = new byte[Chunk], file = new byte[body.Length];
        Task first = body.ReadExactlyAsync(abandoned).AsTask();

        body.Position = 0;
        Task retry = body.ReadExactlyAsync(file).AsTask();
        source.Resume.SetResult();
        await retry.WaitAsync(Patience);

        await Assert.ThrowsAsync<OperationCanceledException>(() => first);
        Assert.Equal(-1, abandoned.AsSpan(Header).IndexOfAnyExcept((byte)0));
        Same(Data, Format.Reference(file));
    }

    [Fact]
    public void OneByteOfABlockCommitsItToAllOfIt()
    {
        foreach (int changed in Borders.Append(Data.Length - 1))
        {
            byte[] plaintext = [.. Data];
            using Stream body = EncryptedFile.EncryptOnRead(new MemoryStream(plaintext), Key);
            int block = changed / Block;
            ReadAt(body, At(block * ChunksInBlock), 1);

            // Another block takes its place in memory. It is not the one before, whose lookahead would be kept.
            ReadAt(body, At(block < 2 ? (block + 1) * ChunksInBlock : 0), 1);

            plaintext[changed] ^= 1;
            body.Position = At(changed / Chunk);
            byte[] buffer = new byte[Tag];

            Assert.Contains("has changed", Assert.Throws<IOException>(() => body.Read(buffer)).Message);
            Assert.Equal(new byte[Tag], buffer);
            plaintext[changed] ^= 1;
            Fails<IOException>(body);
        }
    }

    [Fact]
    public void WhatWasNeverReleasedMayChange()
    {
        byte[] plaintext = [.. Data];
        using Stream body = EncryptedFile.EncryptOnRead(new MemoryStream(plaintext), Key);
        ReadAt(body, body.Length - 1, 1);

        plaintext[Block] ^= 1;

        Same(plaintext, Format.Reference(ReadAt(body, 0, (int)body.Length)));
    }

    [Theory]
    [InlineData(false)]
    [InlineData(true)]
    public void TheLastChunkNeverMoves(bool wasReleased)
    {
        foreach (int before in Borders.Where(border => border >= Block - 1))
        {
            foreach (int change in new[] { 1 - Block, -Chunk, -1, 1, Chunk, Block })
            {
                var source = new MemoryStream();
                source.Write(Data, 0, before);
                source.Position = 0;
                using Stream body = EncryptedFile.EncryptOnRead(source, Key);
                var seen = new Observer(body);
                Assert.True(!wasReleased || (seen.Read(0, int.MaxValue) && seen.Read(Header, 1)));

                source.SetLength(before + change);

                // Only plaintext that is all in the block that is still held can be given again.
                if (seen.Read(0, int.MaxValue))
                {
                    Assert.True(wasReleased && before <= Block);
                    Same(Data.AsSpan(0, before), Format.Reference(seen.File));
                }
            }
        }
    }

    [Fact]
    public void NoPositionGivesTwoBytesWhateverTheSourceDoes()
    {
        int[] borders = [.. Borders, Data.Length];
        int[] counts = [1, Chunk, 4 * Block];
        Gen<int> border = Gen.Int[0, borders.Length - 1].Select(index => borders[index]);
        var steps = Gen.Select(Gen.Int[0, 9], border, Gen.Int[0, 2].Select(index => counts[index]));
        int refused = 0, whole = 0;
        foreach (var (length, script) in Gen.Select(border, steps.Array[12]).Cases(150))
        {
            var plaintext = new MemoryStream();
            plaintext.Write(Data, 0, length);
            plaintext.Position = 0;
            int cancelledCall = -1;
            var source = new WatchedStream(plaintext) { Seekable = true, BeforeCall = call => CancelAt(call) };
            using Stream body = EncryptedFile.EncryptOnRead(source, Key);
            var seen = new Observer(body);
            foreach ((int action, int place, int count) in script)
            {
                switch (action)
                {
                    case 0 when place < plaintext.Length:
                        plaintext.GetBuffer()[place]++;
                        break;
                    case 1:
                        plaintext.SetLength(count == 1 ? place : length);
                        break;
                    case 2:
                        cancelledCall = source.Calls + (place % 3);
                        break;
                    default:
                        seen.Read(At(place / Chunk) + (place % Chunk), count);
                        break;
                }
            }

            cancelledCall = -1;
            if (seen.Read(0, int.MaxValue))
            {
                Assert.Equal(length, Format.Reference(seen.File).Length);
                whole++;
            }
            else
            {
                refused++;
            }

            void CancelAt(int call)
            {
                if (call == cancelledCall)
                {
                    throw new OperationCanceledException();
                }
            }
        }

        Assert.True(refused >= 15 && whole >= 15, $"{refused} were refused, and {whole} were whole.");
    }

    [Theory]
    [InlineData((1L << 32) + 1)]
    [InlineData((1L << 50) + 1)]
    public void ASeekFarAheadIsExactAndIsRemembered(long length)
    {
        byte filling = 1;
        var source = new VirtualStream(length) { OnRead = (buffer, _) => Fill(buffer) };
        using Stream body = EncryptedFile.EncryptOnRead(source, Key);
        var file = new VirtualStream(body.Length)
        {
            OnRead = (buffer, position) =>
            {
                body.Position = position;
                return body.Read(buffer);
            },
        };
        using var reader = DecryptingStream.Open(file, Key);

        Assert.Equal(length, reader.Length);
        Assert.Equal([1, 1], ReadAt(reader, length - 2, 2));
        ReadAt(body, Header, 1);
        filling = 2;
        Assert.Throws<IOException>(() => ReadAt(body, body.Length - 1, 1));

        int Fill(Span<byte> buffer)
        {
            buffer.Fill(filling);
            return buffer.Length;
        }
    }

    private sealed class StalledStream(byte[] bytes) : MemoryStream(bytes)
    {
        public TaskCompletionSource Resume { get; } = new();

        public override async ValueTask<int> ReadAsync(Memory<byte> buffer, CancellationToken cancellationToken)
        {
            await Resume.Task;
            return await base.ReadAsync(buffer, cancellationToken);
        }
    }

    /// <summary>Sees all that a stream puts in a buffer, even in a read that then throws.</summary>
    private sealed class Observer(Stream body)
    {
        public byte[] File { get; } = new byte[body.Length];

        /// <returns>Whether the read returned.</returns>
        public bool Read(int position, int count)
        {
            position = Math.Min(position, File.Length);
            byte[] buffer = new byte[Math.Min(count, File.Length - position)];
            try
            {
                body.Position = position;
                Assert.Equal(buffer.Length, body.Read(buffer));
                return true;
            }
            catch (Exception exception) when (exception is IOException or OperationCanceledException)
            {
                return false;
            }
            finally
            {
                Compare(File.AsSpan(position), buffer);
            }
        }

        /// <summary>A zero stands for a byte that was not seen.</summary>
        private static void Compare(Span<byte> known, ReadOnlySpan<byte> given)
        {
            for (int i = 0; i < given.Length; i++)
            {
                if (known[i] == 0)
                {
                    known[i] = given[i];
                }
                else if (given[i] != 0 && given[i] != known[i])
                {
                    Assert.Fail("One position gave two different bytes.");
                }
            }
        }
    }
}
