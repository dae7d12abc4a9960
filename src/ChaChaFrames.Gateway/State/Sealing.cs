namespace ChaChaFrames.Gateway;

internal static class Sealing
{
    /// <summary>Counters that are used up come from a state file here, so they are bad data and not a bug.</summary>
    /// <exception cref="InvalidDataException">The device's counters are used up.</exception>
    public static Frame SealFromState(this FrameSender sender, Device device, Message message, out ulong counter)
    {
        try
        {
            return sender.Seal(device, message, out counter);
        }
        catch (InvalidOperationException usedUp)
        {
            throw new InvalidDataException(usedUp.Message, usedUp);
        }
    }
}
