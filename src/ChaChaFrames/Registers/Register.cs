namespace ChaChaFrames;

/// <summary>One typed value of a device, such as a temperature or a relay. It is not thread-safe.</summary>
public sealed class Register
{
    /// <summary>Makes a register that holds zero or the empty string.</summary>
    /// <param name="id">The number that frames carry.</param>
    /// <param name="name">A name for people. It is not sent.</param>
    /// <param name="type">What it holds.</param>
    /// <param name="writable">Whether the node takes writes to it.</param>
    public Register(byte id, string name, RegisterType type, bool writable = false)
    {
        ArgumentException.ThrowIfNullOrWhiteSpace(name);
        Id = id;
        Name = name;
        Type = type;
        IsWritable = writable;
        Value = type switch
        {
            RegisterType.Integer => RegisterValue.FromInteger(0),
            RegisterType.Real => RegisterValue.FromReal(0),
            RegisterType.String => RegisterValue.FromString(""),
            _ => throw new ArgumentOutOfRangeException(nameof(type), type, "There is no such register type."),
        };
    }

    /// <summary>The number that frames carry.</summary>
    public byte Id { get; }

    /// <summary>The name for people.</summary>
    public string Name { get; }

    /// <summary>What the register holds.</summary>
    public RegisterType Type { get; }

    /// <summary>Whether the node takes writes to it.</summary>
    public bool IsWritable { get; }

    /// <summary>The present value. The application may set it even if the register is read-only.</summary>
    /// <exception cref="ArgumentException">The new value has another type.</exception>
    public RegisterValue Value
    {
        get;
        set
        {
            ThrowIfOtherType(value, nameof(value));
            field = value;
        }
    }

    /// <summary>
    /// What <see cref="RegisterMap.Handle"/> does with a value that arrives; false refuses a write. The default stores
    /// it in <see cref="Value"/>. A replacement stores what it wants the reply to carry.
    /// </summary>
    public Func<Register, RegisterValue, bool> Handler
    {
        get;
        set
        {
            ArgumentNullException.ThrowIfNull(value);
            field = value;
        }
    } = Store;

    internal void ThrowIfOtherType(RegisterValue value, string parameterName)
    {
        if (value.Type != Type)
        {
            throw new ArgumentException($"The type of register {Name} is {Type}, not {value.Type}.", parameterName);
        }
    }

    private static bool Store(Register register, RegisterValue value)
    {
        register.Value = value;
        return true;
    }
}
