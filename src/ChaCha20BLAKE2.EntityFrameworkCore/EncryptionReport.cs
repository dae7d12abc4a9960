namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>What VerifyEncryptionAsync found. It holds no value of an encrypted property.</summary>
public sealed class EncryptionReport
{
    internal EncryptionReport(IReadOnlyList<EncryptedPropertyReport> properties) => Properties = properties;

    /// <summary>Whether every box opens, and every digest matches its value.</summary>
    public bool IsSound => Properties.All(property => property.IsSound);

    /// <summary>Each encrypted property that was checked, sound or not.</summary>
    public IReadOnlyList<EncryptedPropertyReport> Properties { get; }

    /// <summary>A line for each property.</summary>
    public override string ToString() => string.Join(Environment.NewLine, Properties);
}

/// <summary>What VerifyEncryptionAsync found for one property.</summary>
public sealed class EncryptedPropertyReport
{
    internal EncryptedPropertyReport(string name) => Name = name;

    /// <summary>The property, such as Customer.Email.</summary>
    public string Name { get; }

    /// <summary>Whether every box opens, and every digest matches its value.</summary>
    public bool IsSound => FirstRow is null;

    /// <summary>The values that were checked, which are all but NULL.</summary>
    public long Boxes { get; internal set; }

    /// <summary>Those that do not open, or that the property's conversion or normalize refuses.</summary>
    public long UnreadableBoxes { get; internal set; }

    /// <summary>Values with no digest, which no lookup finds.</summary>
    public long MissingDigests { get; internal set; }

    /// <summary>Digests of another value, or made with another lookup key or normalize.</summary>
    public long StaleDigests { get; internal set; }

    /// <summary>The primary key of the first row with a fault, with commas between its parts.</summary>
    public string? FirstRow { get; private set; }

    /// <summary>What is wrong with that row. For a box that does not open, it gives the key's id.</summary>
    public string? FirstFault { get; private set; }

    /// <summary>The counts and the first fault, in one line.</summary>
    public override string ToString() => IsSound
        ? $"{Name}: {Boxes} boxes, all sound."
        : $"{Name}: {Boxes} boxes, {UnreadableBoxes} unreadable, {MissingDigests} digests missing, {StaleDigests} "
            + $"stale. The first is in the row ({FirstRow}). {FirstFault}";

    internal void Note(StoredRow row, string fault)
    {
        FirstRow ??= row.KeyText;
        FirstFault ??= fault;
    }
}
