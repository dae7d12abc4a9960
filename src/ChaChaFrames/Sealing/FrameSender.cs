using System.Security.Cryptography;

namespace ChaChaFrames;

/// <summary>
/// Seals messages, each under a counter that was made durable before its use. Send frames in the order in which they
/// were sealed: a receiver refuses one that was overtaken. It is not thread-safe.
/// </summary>
public sealed class FrameSender
{
    /// <summary>The last counter, 2^47 - 1.</summary>
    public const ulong MaxCounter = SealedLayout.MaxCounter;

    private const ulong LargestReservation = 1024;

    private readonly FrameDirection _direction;
    private readonly ICounterStore _counters;
    private readonly int _maxDataLength;
    private readonly Dictionary<uint, Reservation> _reservations = [];

    /// <summary>Makes a sender.</summary>
    /// <param name="direction">The way that its frames travel.</param>
    /// <param name="counters">Where it keeps its reservations, usually a <see cref="FileCounterStore"/>.</param>
    /// <param name="maxDataLength">The limit that the parsers on the way apply.</param>
    public FrameSender(FrameDirection direction, ICounterStore counters, int maxDataLength = Frame.DefaultMaxDataLength)
    {
        SealedLayout.ValidateDirection(direction);
        ArgumentNullException.ThrowIfNull(counters);
        FrameLayout.ValidateLimit(maxDataLength);
        _direction = direction;
        _counters = counters;
        _maxDataLength = maxDataLength;
    }

    /// <summary>Tells whether a message fits, before a counter is spent on it.</summary>
    /// <param name="direction">The way that the frame would travel.</param>
    /// <param name="device">The device that the frame would be from or for.</param>
    /// <param name="message">What it would say.</param>
    /// <returns>The smallest limit on data that lets the frame through and, for a write, its reply.</returns>
    public static long RequiredDataLength(FrameDirection direction, Device device, Message message)
    {
        SealedLayout.ValidateDirection(direction);
        ArgumentNullException.ThrowIfNull(device);
        return SealedLayout.Overhead + MessageLayout.Length(device, message)
            + (IsWrite(direction, message) ? MessageLayout.ReplyPrefixLength : 0);
    }

    /// <inheritdoc cref="Seal(Device, Message, out ulong)"/>
    public Frame Seal(Device device, Message message) => Seal(device, message, out _);

    /// <summary>Seals a message under the device's key and its next counter.</summary>
    /// <param name="device">The device that the frame is from or for.</param>
    /// <param name="message">What to say.</param>
    /// <param name="counter">The frame's counter, which a reply will name.</param>
    /// <returns>A frame that owns its bytes.</returns>
    /// <exception cref="ArgumentOutOfRangeException">The frame, or the reply to a write, is too long.</exception>
    /// <exception cref="ArgumentException">
    /// The command travels the other way, or the value does not have its register's type.
    /// </exception>
    /// <exception cref="InvalidOperationException">The device's counters are used up.</exception>
    public Frame Seal(Device device, Message message, out ulong counter)
    {
        ArgumentNullException.ThrowIfNull(device);
        Validate(device, message);
        counter = NextCounter(device.Number);
        Span<byte> random = stackalloc byte[SealedLayout.RandomLength];
        RandomNumberGenerator.Fill(random);
        return SealedLayout.Seal(device, _direction, counter, random, message);
    }

    /// <summary>Moves a sender that lost its state past its old counter, durably. It never moves back.</summary>
    /// <param name="deviceNumber">The device.</param>
    /// <param name="counter">Every later frame for the device will have a higher counter than this.</param>
    public void AdvancePast(uint deviceNumber, ulong counter)
    {
        ArgumentOutOfRangeException.ThrowIfGreaterThanOrEqual(counter, MaxCounter);
        if (counter > _counters.Read(_direction, deviceNumber))
        {
            _counters.Write(_direction, [new(deviceNumber, counter)]);
        }

        _reservations.Remove(deviceNumber);
    }

    private static bool IsWrite(FrameDirection direction, in Message message) =>
        message.Command == FrameCommand.Value && direction == FrameDirection.ToNode;

    private void Validate(Device device, in Message message)
    {
        if (!MessageLayout.MayTravel(message.Command, _direction))
        {
            throw new ArgumentException($"A {message.Command} command does not travel {_direction}.", nameof(message));
        }

        if (message.Value is { } value)
        {
            device.Registers.Find(message.Register)?.ThrowIfOtherType(value, nameof(message));
        }

        long length = RequiredDataLength(_direction, device, message);
        if (length > _maxDataLength)
        {
            string which = IsWrite(_direction, message) ? "reply" : "frame";
            throw new ArgumentOutOfRangeException(
                nameof(message), $"The {which} needs {length} bytes of data; the limit is {_maxDataLength}.");
        }
    }

    private ulong NextCounter(uint deviceNumber)
    {
        Reservation reservation = _reservations.GetValueOrDefault(deviceNumber);
        if (reservation.Used == reservation.Last)
        {
            ulong used = Math.Max(reservation.Used, _counters.Read(_direction, deviceNumber));
            if (used >= MaxCounter)
            {
                throw new InvalidOperationException(
                    $"The counters of device {deviceNumber} are used up. It needs a new number and a new key.");
            }

            // Reservations double, so a one-off command skips no counter and a busy sender seldom waits for the disk.
            ulong size = Math.Clamp(2 * reservation.Size, 1, LargestReservation);
            reservation = new Reservation(used, Math.Min(used + size, MaxCounter), size);
            _counters.Write(_direction, [new(deviceNumber, reservation.Last)]);
        }

        _reservations[deviceNumber] = reservation with { Used = reservation.Used + 1 };
        return reservation.Used + 1;
    }

    private readonly record struct Reservation(ulong Used, ulong Last, ulong Size);
}
