namespace ChaChaFrames;

/// <summary>What a sealed frame says.</summary>
public readonly struct Message
{
    /// <summary>The command.</summary>
    public FrameCommand Command { get; internal init; }

    /// <summary>The ID of the register.</summary>
    public byte Register { get; internal init; }

    /// <summary>
    /// The value of a reading, a write or a reply. It is null in a reply that refuses, in a write to a register that
    /// the node does not have, and for other commands.
    /// </summary>
    public RegisterValue? Value { get; internal init; }

    /// <summary>In a reply, the counter of the request that it answers.</summary>
    public ulong RequestCounter { get; internal init; }

    /// <summary>The bytes of one of the application's own commands.</summary>
    public ReadOnlyMemory<byte> Data { get; internal init; }

    /// <summary>Makes a node's reading, or a write to a node.</summary>
    /// <param name="register">The ID of the register.</param>
    /// <param name="value">A value of the register's type.</param>
    /// <returns>The message.</returns>
    public static Message ForValue(byte register, RegisterValue value) =>
        new() { Command = FrameCommand.Value, Register = register, Value = value };

    /// <summary>Makes a request for a register's value.</summary>
    /// <param name="register">The ID of the register.</param>
    /// <returns>The message.</returns>
    public static Message ForRead(byte register) => new() { Command = FrameCommand.Read, Register = register };

    /// <summary>Makes a node's answer to a write or a read.</summary>
    /// <param name="register">The ID of the register.</param>
    /// <param name="requestCounter">The counter of the request.</param>
    /// <param name="value">The register's value as it now stands, or null to refuse.</param>
    /// <returns>The message.</returns>
    public static Message ForReply(byte register, ulong requestCounter, RegisterValue? value) =>
        new() { Command = FrameCommand.Reply, Register = register, RequestCounter = requestCounter, Value = value };

    /// <summary>Makes one of the application's own commands.</summary>
    /// <param name="command">Any byte but 1, 2 and 3.</param>
    /// <param name="register">Any byte. It need not be in the register map.</param>
    /// <param name="data">Any bytes.</param>
    /// <returns>The message.</returns>
    /// <exception cref="ArgumentOutOfRangeException">The command is one of the protocol's.</exception>
    public static Message ForApplication(byte command, byte register, ReadOnlyMemory<byte> data)
    {
        if (Enum.IsDefined((FrameCommand)command))
        {
            throw new ArgumentOutOfRangeException(nameof(command), command, "Commands 1 to 3 are the protocol's.");
        }

        return new() { Command = (FrameCommand)command, Register = register, Data = data };
    }
}
