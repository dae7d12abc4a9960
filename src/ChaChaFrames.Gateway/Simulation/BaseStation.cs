namespace ChaChaFrames.Gateway;

/// <summary>The reference device: a cabinet that warms up unless one of its two air conditioners runs.</summary>
internal sealed class BaseStation
{
    private const byte Temperature = 0, Current1 = 1, Current2 = 2, Voltage1 = 3, Voltage2 = 4, Relay1 = 5, Relay2 = 6;

    private readonly RegisterMap _registers;
    private double _celsius = 27.5;

    /// <summary>Runs on a device's map, and adds those of the seven registers that the map lacks.</summary>
    public BaseStation(RegisterMap registers)
    {
        _registers = registers;
        foreach (Register own in CreateRegisters())
        {
            Register? listed = registers.Find(own.Id) ?? registers.Find(own.Name);
            if (listed is null)
            {
                registers.Add(own);
            }
            else if (listed.Id != own.Id || listed.Type != own.Type)
            {
                throw new InvalidDataException(
                    $"The devices file has {listed.Name} as register {listed.Id} of type {listed.Type}, but the "
                    + $"simulated base station has {own.Name} as register {own.Id} of type {own.Type}.");
            }
        }

        Measure();
    }

    public static Register[] CreateRegisters() =>
    [
        new(Temperature, "temperature", RegisterType.Real),
        new(Current1, "current1", RegisterType.Real),
        new(Current2, "current2", RegisterType.Real),
        new(Voltage1, "voltage1", RegisterType.Real),
        new(Voltage2, "voltage2", RegisterType.Real),
        new(Relay1, "relay1", RegisterType.Integer, writable: true),
        new(Relay2, "relay2", RegisterType.Integer, writable: true),
    ];

    /// <summary>Moves the simulation one step on and gives the seven readings.</summary>
    public Message[] Measure()
    {
        int running = (IsOn(Relay1) ? 1 : 0) + (IsOn(Relay2) ? 1 : 0);
        _celsius += (32 - (7 * running) - _celsius) / 20;
        Set(Temperature, _celsius, 0.1);
        Set(Current1, IsOn(Relay1) ? 6.5 : 0, IsOn(Relay1) ? 0.2 : 0);
        Set(Current2, IsOn(Relay2) ? 6.5 : 0, IsOn(Relay2) ? 0.2 : 0);
        Set(Voltage1, 230, 2);
        Set(Voltage2, 230, 2);
        return [.. _registers.Where(r => r.Id <= Relay2).Select(r => Message.ForValue(r.Id, r.Value))];
    }

    private bool IsOn(byte relay) => _registers.Find(relay)!.Value.AsInteger() != 0;

    private void Set(byte register, double mean, double spread) => _registers.Find(register)!.Value =
        RegisterValue.FromReal((float)Math.Round(mean + (spread * ((2 * Random.Shared.NextDouble()) - 1)), 1));
}
