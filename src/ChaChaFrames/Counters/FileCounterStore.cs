using System.Buffers;
using System.Buffers.Binary;

namespace ChaChaFrames;

/// <summary>
/// The default store: counters in one checksummed file, which a kill or a power cut at any moment leaves usable. It
/// locks the file against every other store until it is disposed. It is thread-safe.
/// </summary>
public sealed class FileCounterStore : ICounterStore, IDisposable
{
    // LE32 device number, then LE64 with the direction in its top bit and the counter below.
    private const int RecordSize = 12;
    private const int DirectionBit = 63;
    private const int SpareRecords = 1024;

    private readonly Lock _lock = new();
    private readonly Dictionary<uint, ulong>[] _byDirection = [[], []];
    private readonly ArrayBufferWriter<byte> _records = new();
    private readonly CounterFile _file;
    private bool _disposed;

    /// <summary>
    /// Opens the file, or makes it and its folder. A lock file, with <c>.lock</c> added, stays beside it.
    /// </summary>
    /// <param name="path">The file. It belongs on a local disk.</param>
    /// <exception cref="InvalidDataException">The file is damaged, or from a newer release.</exception>
    /// <exception cref="IOException">Another store has the file open, or it cannot be read or written.</exception>
    public FileCounterStore(string path)
    {
        ArgumentException.ThrowIfNullOrEmpty(path);
        _file = new CounterFile(path, out byte[] log);
        for (ReadOnlySpan<byte> rest = log; rest.Length >= RecordSize; rest = rest[RecordSize..])
        {
            ulong word = BinaryPrimitives.ReadUInt64LittleEndian(rest[sizeof(uint)..]);
            _byDirection[word >> DirectionBit][BinaryPrimitives.ReadUInt32LittleEndian(rest)] = word & long.MaxValue;
        }
    }

    /// <summary>
    /// Whether the file had to be made. Tell the operator: if it was lost, a receiver accepts old frames again and a
    /// sender's frames are refused until it is moved past its old counter.
    /// </summary>
    public bool IsNew => _file.IsNew;

    /// <inheritdoc/>
    public ulong Read(FrameDirection direction, uint deviceNumber)
    {
        lock (_lock)
        {
            return Counters(direction).TryGetValue(deviceNumber, out ulong counter) ? counter : 0;
        }
    }

    /// <inheritdoc/>
    /// <remarks>A counter that is not above the stored one is ignored.</remarks>
    /// <exception cref="IOException">This write or an earlier one failed. Open the file again to carry on.</exception>
    public void Write(FrameDirection direction, ReadOnlySpan<KeyValuePair<uint, ulong>> counters)
    {
        foreach ((_, ulong counter) in counters)
        {
            ArgumentOutOfRangeException.ThrowIfGreaterThan(counter, SealedLayout.MaxCounter, nameof(counters));
        }

        lock (_lock)
        {
            Dictionary<uint, ulong> known = Counters(direction);
            _records.ResetWrittenCount();
            foreach ((uint number, ulong counter) in counters)
            {
                if (counter > known.GetValueOrDefault(number))
                {
                    known[number] = counter;
                    AddRecord(direction, number, counter);
                }
            }

            // Starting afresh when most records are stale bounds the file, at a constant cost for each record.
            long liveRecords = _byDirection[0].Count + _byDirection[1].Count;
            if (_file.LogLength / RecordSize < (4 * liveRecords) + SpareRecords)
            {
                _file.Append(_records.WrittenSpan);
            }
            else
            {
                WriteSnapshot();
            }
        }
    }

    /// <summary>Closes the file and releases the lock.</summary>
    public void Dispose()
    {
        lock (_lock)
        {
            _disposed = true;
            _file.Dispose();
        }
    }

    private Dictionary<uint, ulong> Counters(FrameDirection direction)
    {
        ObjectDisposedException.ThrowIf(_disposed, this);
        SealedLayout.ValidateDirection(direction);
        _file.ThrowIfFailed();
        return _byDirection[(int)direction];
    }

    private void WriteSnapshot()
    {
        _records.ResetWrittenCount();
        for (FrameDirection direction = FrameDirection.FromNode; direction <= FrameDirection.ToNode; direction++)
        {
            foreach ((uint number, ulong counter) in Counters(direction))
            {
                AddRecord(direction, number, counter);
            }
        }

        _file.Replace(_records.WrittenSpan);
    }

    private void AddRecord(FrameDirection direction, uint number, ulong counter)
    {
        Span<byte> record = _records.GetSpan(RecordSize);
        BinaryPrimitives.WriteUInt32LittleEndian(record, number);
        BinaryPrimitives.WriteUInt64LittleEndian(record[sizeof(uint)..], ((ulong)direction << DirectionBit) | counter);
        _records.Advance(RecordSize);
    }
}
