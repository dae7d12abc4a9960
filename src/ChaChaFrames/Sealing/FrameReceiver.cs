using System.Runtime.InteropServices;
using System.Security.Cryptography;

namespace ChaChaFrames;

/// <summary>
/// Opens sealed frames and refuses replays. It hands a message over only after its counter is durable, so a crash can
/// lose a message but never repeat one. Frames that carry a number allocate nothing. It is not thread-safe.
/// </summary>
public sealed class FrameReceiver
{
    private readonly FrameDirection _direction;
    private readonly ICounterStore _counters;
    private readonly Dictionary<uint, Device> _devices = [];
    private readonly List<OpenedFrame> _batch = [];

    // The highest counter of each device in the batch, and where in that list each device is.
    private readonly List<KeyValuePair<uint, ulong>> _batchCounters = [];
    private readonly Dictionary<uint, int> _batchIndex = [];
    private byte[] _plaintext = GC.AllocateArray<byte>(Frame.DefaultMaxDataLength, pinned: true);

    /// <summary>Makes a receiver.</summary>
    /// <param name="direction">The way that the frames it accepts travel.</param>
    /// <param name="counters">Where it keeps the last counters, usually a <see cref="FileCounterStore"/>.</param>
    /// <param name="devices">The devices that it knows. The caller still owns them.</param>
    /// <exception cref="ArgumentException">Two devices have one number.</exception>
    public FrameReceiver(FrameDirection direction, ICounterStore counters, params IEnumerable<Device> devices)
    {
        SealedLayout.ValidateDirection(direction);
        ArgumentNullException.ThrowIfNull(counters);
        ArgumentNullException.ThrowIfNull(devices);
        _direction = direction;
        _counters = counters;
        foreach (Device device in devices)
        {
            ArgumentNullException.ThrowIfNull(device, nameof(devices));
            if (!_devices.TryAdd(device.Number, device))
            {
                throw new ArgumentException($"Two devices have the number {device.Number}.", nameof(devices));
            }
        }
    }

    /// <summary>
    /// The register in the frame that was checked last, if that was refused as <see cref="OpenStatus.UnknownRegister"/>
    /// or <see cref="OpenStatus.BadValue"/>. Otherwise null.
    /// </summary>
    public byte? RefusedRegister { get; private set; }

    /// <summary>Checks one frame and, if it is accepted, makes its counter durable.</summary>
    /// <param name="frame">A frame from a parser.</param>
    /// <param name="opened">The accepted frame.</param>
    /// <returns><see cref="OpenStatus.Accepted"/>, or why the frame was refused.</returns>
    /// <exception cref="InvalidOperationException">A batch awaits <see cref="CommitBatch"/>.</exception>
    public OpenStatus Open(Frame frame, out OpenedFrame opened)
    {
        if (_batch.Count > 0)
        {
            throw new InvalidOperationException("Commit the batch before opening a frame by itself.");
        }

        opened = default;
        OpenStatus status = Check(frame, out OpenedFrame accepted);
        if (status == OpenStatus.Accepted)
        {
            _counters.Write(_direction, [new(accepted.Device.Number, accepted.Counter)]);
            opened = accepted;
        }

        return status;
    }

    /// <summary>Checks a frame and, if it is accepted, holds it back until <see cref="CommitBatch"/>.</summary>
    /// <param name="frame">A frame from a parser. Its bytes are not needed after the call.</param>
    /// <returns><see cref="OpenStatus.Accepted"/>, or why the frame was refused.</returns>
    public OpenStatus AddToBatch(Frame frame)
    {
        OpenStatus status = Check(frame, out OpenedFrame accepted);
        if (status == OpenStatus.Accepted)
        {
            _batch.Add(accepted);
            uint number = accepted.Device.Number;
            if (_batchIndex.TryAdd(number, _batchCounters.Count))
            {
                _batchCounters.Add(new(number, accepted.Counter));
            }
            else
            {
                _batchCounters[_batchIndex[number]] = new(number, accepted.Counter);
            }
        }

        return status;
    }

    /// <summary>
    /// Makes the counters of the batch durable with one write, then hands its frames over in order. If the store
    /// throws, the batch is dropped and nothing is handed over.
    /// </summary>
    /// <param name="opened">The collection to add the frames to.</param>
    public void CommitBatch(ICollection<OpenedFrame> opened)
    {
        ArgumentNullException.ThrowIfNull(opened);
        if (_batch.Count == 0)
        {
            return;
        }

        try
        {
            _counters.Write(_direction, CollectionsMarshal.AsSpan(_batchCounters));
            foreach (OpenedFrame frame in _batch)
            {
                opened.Add(frame);
            }
        }
        finally
        {
            _batch.Clear();
            _batchCounters.Clear();
            _batchIndex.Clear();
        }
    }

    private OpenStatus Check(Frame frame, out OpenedFrame opened)
    {
        opened = default;
        RefusedRegister = null;
        if (!frame.TryGetSealedHeader(out SealedHeader header))
        {
            return OpenStatus.NotSealed;
        }

        if (!_devices.TryGetValue(header.DeviceNumber, out Device? device))
        {
            return OpenStatus.UnknownDevice;
        }

        if (header.Direction != _direction)
        {
            return OpenStatus.WrongDirection;
        }

        Span<byte> plaintext = Scratch(frame.Data.Length - SealedLayout.Overhead);
        try
        {
            // The tag comes first, so that a report of a replay can be believed.
            if (!SealedLayout.TryDecrypt(plaintext, frame, device))
            {
                return OpenStatus.BadTag;
            }

            if (header.Counter <= LastCounter(device.Number))
            {
                return OpenStatus.Replayed;
            }

            var command = (FrameCommand)frame.Command;
            OpenStatus status = MessageLayout.Read(plaintext, device, command, _direction, out Message message);
            opened = new OpenedFrame(device, header, message);
            RefusedRegister = status is OpenStatus.UnknownRegister or OpenStatus.BadValue ? message.Register : null;
            return status;
        }
        finally
        {
            CryptographicOperations.ZeroMemory(plaintext);
        }
    }

    private ulong LastCounter(uint deviceNumber) => _batchIndex.TryGetValue(deviceNumber, out int index)
        ? _batchCounters[index].Value
        : _counters.Read(_direction, deviceNumber);

    private Span<byte> Scratch(int length)
    {
        if (length > _plaintext.Length)
        {
            _plaintext = GC.AllocateArray<byte>(ushort.MaxValue, pinned: true);
        }

        return _plaintext.AsSpan(0, length);
    }
}
