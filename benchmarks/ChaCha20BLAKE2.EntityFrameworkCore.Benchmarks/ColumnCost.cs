using Microsoft.EntityFrameworkCore;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Benchmarks;

/// <summary>What reading a whole table costs, and how much of that is the format's.</summary>
internal static class ColumnCost
{
    public static void Print(int rows, int rounds)
    {
        using Store plain = new(options => new PlainPeople(options)),
            encrypted = new(options => new EncryptedPeople(options)),
            bound = new(options => new BoundPeople(options));
        Store[] stores = [plain, encrypted, bound];
        Array.ForEach(stores, store => store.Fill(rows, withDigests: true));

        using DbContext raw = encrypted.Open(options => new UnopenedPeople(options));
        UnopenedPerson[] boxes = [.. raw.Set<UnopenedPerson>().AsNoTracking()];
        double[] reads = Race.Best(
            rounds,
            [
                .. stores.Select(store => Reading(store, QueryTrackingBehavior.NoTracking)),
                () => Race.Expect(rows, raw.Set<UnopenedPerson>().AsNoTracking().AsEnumerable().Count()),
                () => Open(boxes, encrypted.Ring),
            ]);
        double[] tracked = Race.Best(
            Math.Min(rounds, 3), [.. stores.Select(store => Reading(store, QueryTrackingBehavior.TrackAll))]);

        Console.WriteLine($"| {rows:N0} rows | plain | encrypted | bound to the row |\n|---|---|---|---|");
        Console.WriteLine($"| Read, no tracking | {Cells(reads)} |\n| Read, tracking | {Cells(tracked)} |");
        Console.WriteLine($"\nReading the boxes without opening them: {Cell(reads[3], reads[0])}");
        Console.WriteLine($"Opening them in memory, with no EF Core: {Cell(reads[4], reads[0])}");

        Action Reading(Store store, QueryTrackingBehavior tracking) => () =>
        {
            using DbContext db = store.Open();
            Race.Expect(rows, db.Set<Person>().AsTracking(tracking).AsEnumerable().Count(p => p.Note.Length == 100));
        };
    }

    private static string Cells(double[] times) => string.Join(" | ", times[..3].Select(time => Cell(time, times[0])));

    private static string Cell(double time, double plain) => $"{1000 * time:N0} ms ({time / plain:F2})";

    private static void Open(UnopenedPerson[] people, KeyRing ring)
    {
        KeyRingSealer emails = ring.For("email"), notes = ring.For("note");
        Span<byte> value = stackalloc byte[100];
        foreach (UnopenedPerson person in people)
        {
            emails.OpenInto(value[..(person.Email.Length - KeyRingSealer.Overhead)], person.Email);
            notes.OpenInto(value, person.Note);
        }
    }
}
