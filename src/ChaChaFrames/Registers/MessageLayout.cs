using System.Buffers.Binary;

namespace ChaChaFrames;

/// <summary>
/// The plaintext of a sealed frame: the device's ID, the register, and a body that depends on the command.
/// </summary>
internal static class MessageLayout
{
    /// <summary>The request's counter and the status byte.</summary>
    public const int ReplyPrefixLength = sizeof(ulong) + 1;

    private const byte Granted = 0;
    private const byte Refused = 1;

    public static bool MayTravel(FrameCommand command, FrameDirection direction) => command switch
    {
        FrameCommand.Read => direction == FrameDirection.ToNode,
        FrameCommand.Reply => direction == FrameDirection.FromNode,
        _ => true,
    };

    public static long Length(Device device, in Message message) =>
        device.IdBytes.Length + 1L + (message.Command == FrameCommand.Reply ? ReplyPrefixLength : 0)
        + (message.Value?.EncodedLength ?? message.Data.Length);

    public static void Write(Span<byte> plaintext, Device device, in Message message)
    {
        device.IdBytes.CopyTo(plaintext);
        plaintext[device.IdBytes.Length] = message.Register;
        Span<byte> body = plaintext[(device.IdBytes.Length + 1)..];
        if (message.Command == FrameCommand.Reply)
        {
            BinaryPrimitives.WriteUInt64LittleEndian(body, message.RequestCounter);
            body[sizeof(ulong)] = message.Value is null ? Refused : Granted;
            body = body[ReplyPrefixLength..];
        }

        message.Value?.Encode(body);
        message.Data.Span.CopyTo(body);
    }

    public static OpenStatus Read(
        ReadOnlySpan<byte> plaintext, Device device, FrameCommand command, FrameDirection direction,
        out Message message)
    {
        message = default;
        if (plaintext.Length <= device.IdBytes.Length || !plaintext.StartsWith(device.IdBytes))
        {
            return OpenStatus.WrongDeviceId;
        }

        if (!MayTravel(command, direction))
        {
            return OpenStatus.WrongDirection;
        }

        ReadOnlySpan<byte> afterId = plaintext[device.IdBytes.Length..];
        OpenStatus status = ReadAfterId(afterId, device, command, direction, out message);
        bool isFromLongerId = status != OpenStatus.Accepted && direction == FrameDirection.FromNode
            && FitsLongerId(afterId, device, command);
        return isFromLongerId ? OpenStatus.WrongDeviceId : status;
    }

    // An ID carries no length, so from a node named "bts-011" the device "bts-01" seems to get register '1'.
    private static bool FitsLongerId(ReadOnlySpan<byte> afterId, Device device, FrameCommand command)
    {
        // With a register and a number left there is no room for more of an ID, so the register is what is wrong.
        int shortest = 1 + (command == FrameCommand.Reply ? ReplyPrefixLength : 0) + sizeof(int);
        if (afterId.Length == shortest)
        {
            return false;
        }

        while (afterId is [>= (byte)' ', _, ..])
        {
            afterId = afterId[1..];
            if (ReadAfterId(afterId, device, command, FrameDirection.FromNode, out _) == OpenStatus.Accepted)
            {
                return true;
            }
        }

        return false;
    }

    private static OpenStatus ReadAfterId(
        ReadOnlySpan<byte> afterId, Device device, FrameCommand command, FrameDirection direction, out Message message)
    {
        message = new Message { Command = command, Register = afterId[0] };
        ReadOnlySpan<byte> body = afterId[1..];
        Register? register = device.Registers.Find(message.Register);
        switch (command)
        {
            case FrameCommand.Value:
                // A node accepts a write to a register that it lacks, so that it can reply with a refusal.
                return register is null && direction == FrameDirection.ToNode
                    ? OpenStatus.Accepted
                    : ReadValue(body, register, ref message);
            case FrameCommand.Read:
                return body.IsEmpty ? OpenStatus.Accepted : OpenStatus.BadValue;
            case FrameCommand.Reply:
                return ReadReply(body, register, ref message);
            default:
                message = message with { Data = body.ToArray() };
                return OpenStatus.Accepted;
        }
    }

    private static OpenStatus ReadReply(ReadOnlySpan<byte> body, Register? register, ref Message message)
    {
        if (body.Length < ReplyPrefixLength)
        {
            return OpenStatus.BadValue;
        }

        message = message with { RequestCounter = BinaryPrimitives.ReadUInt64LittleEndian(body) };
        return body[sizeof(ulong)..] switch
        {
            [Granted, .. var value] => ReadValue(value, register, ref message),
            [Refused] => OpenStatus.Accepted,
            _ => OpenStatus.BadValue,
        };
    }

    private static OpenStatus ReadValue(ReadOnlySpan<byte> bytes, Register? register, ref Message message)
    {
        if (register is null)
        {
            return OpenStatus.UnknownRegister;
        }

        message = message with { Value = RegisterValue.Decode(register.Type, bytes) };
        return message.Value is null ? OpenStatus.BadValue : OpenStatus.Accepted;
    }
}
