using System.Collections;
using System.Diagnostics.CodeAnalysis;

namespace ChaChaFrames;

/// <summary>
/// Up to 256 registers, in the order of their IDs. Devices of one kind may share a map where only its types matter.
/// </summary>
[SuppressMessage("Naming", "CA1710", Justification = "A register map is what device manuals call this.")]
public sealed class RegisterMap : IEnumerable<Register>
{
    private readonly Register?[] _byId = new Register?[256];
    private readonly Dictionary<string, Register> _byName = new(StringComparer.OrdinalIgnoreCase);

    /// <summary>Adds a register.</summary>
    /// <param name="register">A register whose ID and name, in any letter case, are not in the map.</param>
    /// <exception cref="ArgumentException">The ID or the name is taken.</exception>
    public void Add(Register register)
    {
        ArgumentNullException.ThrowIfNull(register);
        if ((Find(register.Id) ?? Find(register.Name)) is { } other)
        {
            throw new ArgumentException($"Register {other.Id}, {other.Name}, has that ID or name.", nameof(register));
        }

        _byId[register.Id] = _byName[register.Name] = register;
    }

    /// <summary>Looks a register up by its ID.</summary>
    /// <param name="id">The ID.</param>
    /// <returns>The register, or null.</returns>
    public Register? Find(byte id) => _byId[id];

    /// <summary>Looks a register up by its name.</summary>
    /// <param name="name">The name, in any letter case.</param>
    /// <returns>The register, or null.</returns>
    public Register? Find(string name) => _byName.GetValueOrDefault(name);

    /// <summary>
    /// Acts on an accepted frame. On a node, a write goes to its register's handler unless the register is read-only or
    /// unknown, and writes and reads get a reply. On a server, a value from the node goes to the handler.
    /// </summary>
    /// <param name="frame">What a <see cref="FrameReceiver"/> accepted.</param>
    /// <returns>The reply to seal and send, or null if none is due, as for the application's own commands.</returns>
    public Message? Handle(OpenedFrame frame)
    {
        ArgumentNullException.ThrowIfNull(frame.Device, nameof(frame));
        Message message = frame.Message;
        Register? register = Find(message.Register);
        if (frame.Direction == FrameDirection.FromNode)
        {
            Apply(register, message);
            return null;
        }

        if (message.Command is not (FrameCommand.Value or FrameCommand.Read))
        {
            return null;
        }

        bool granted = message.Command == FrameCommand.Read
            || (register is { IsWritable: true } && Apply(register, message));
        return Message.ForReply(message.Register, frame.Counter, granted ? register?.Value : null);
    }

    /// <inheritdoc/>
    public IEnumerator<Register> GetEnumerator() => _byId.OfType<Register>().GetEnumerator();

    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    private static bool Apply(Register? register, in Message message) =>
        message.Value is { } value && value.Type == register?.Type && register.Handler(register, value);
}
