namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Counts the rows that a call had to leave as they were, and keeps the first.</summary>
internal sealed class Faults
{
    public long Count { get; private set; }

    public Exception? Cause { get; private set; }

    public string? First { get; private set; }

    public void Add(StoredColumn column, StoredRow row, Exception cause)
    {
        Count++;
        Cause ??= cause;
        First ??= $"The first is {column.Encryption.Name} in the row ({row.KeyText}). {cause.Message}";
    }
}
