using System.Text.Json;

namespace ChaChaFrames.Gateway;

internal sealed record UnansweredWrite(uint Device, byte Register, string Value, ulong Counter, DateTimeOffset Time);

/// <summary>
/// The page's writes that may have left, and may still take effect. Each is on disk before it leaves, so that no
/// restart forgets it. It is thread-safe.
/// </summary>
internal sealed class UnansweredWrites
{
    // Bounds the file while a program keeps writing to a node that is gone.
    public const int MostForOneRegister = 4;

    private static readonly JsonSerializerOptions Format = new(JsonSerializerDefaults.Web)
    {
        RespectNullableAnnotations = true,
        RespectRequiredConstructorParameters = true,
    };

    private readonly Lock _saving = new();
    private readonly string _path;

    // Replaced and never changed, so that a reader does not wait for the disk.
    private volatile UnansweredWrite[] _all;

    public UnansweredWrites(string path)
    {
        _path = path;
        _all = File.Exists(path) ? Read(path) : [];
    }

    /// <summary>Oldest first.</summary>
    public IEnumerable<UnansweredWrite> Of(uint device) => _all.Where(write => write.Device == device);

    /// <exception cref="IOException">It could not be saved, and so must not be sent.</exception>
    public void Add(UnansweredWrite write)
    {
        lock (_saving)
        {
            IEnumerable<UnansweredWrite> surplus =
                Of(write.Device).Where(other => other.Register == write.Register).SkipLast(MostForOneRegister - 1);
            UnansweredWrite[] all = [.. _all.Except(surplus), write];
            Save(all);
            _all = all;
        }
    }

    /// <summary>A node that has answered a request refuses it, and every earlier one, from then on.</summary>
    public void Answered(uint device, ulong counter) =>
        Remove(write => write.Device == device && write.Counter <= counter);

    public void NeverLeft(uint device, ulong counter) =>
        Remove(write => write.Device == device && write.Counter == counter);

    private static UnansweredWrite[] Read(string path)
    {
        try
        {
            UnansweredWrite[]? all = JsonSerializer.Deserialize<UnansweredWrite[]>(File.ReadAllBytes(path), Format);
            if (all is not null && all.All(write => write is not null))
            {
                return all;
            }
        }
        catch (JsonException)
        {
            // As for null.
        }

        throw new InvalidDataException($"{path} is damaged. Moving it away forgets which writes got no answer.");
    }

    private void Remove(Func<UnansweredWrite, bool> isOver)
    {
        if (!_all.Any(isOver))
        {
            return;
        }

        lock (_saving)
        {
            _all = [.. _all.Where(write => !isOver(write))];
            try
            {
                Save(_all);
            }
            catch (Exception error) when (error is IOException or UnauthorizedAccessException)
            {
                // At worst the next run warns of a write that is over.
            }
        }
    }

    private void Save(UnansweredWrite[] all) =>
        UserFile.WriteSecret(_path, JsonSerializer.SerializeToUtf8Bytes(all, Format), CancellationToken.None);
}
