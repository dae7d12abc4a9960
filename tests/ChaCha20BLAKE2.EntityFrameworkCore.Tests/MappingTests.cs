using System.Buffers;
using System.Security.Cryptography;
using Microsoft.EntityFrameworkCore.Metadata.Builders;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

/// <summary>Models other than the shop's.</summary>
public abstract class MappingTests(Database database) : IDisposable
{
    public void Dispose()
    {
        database.Dispose();
        GC.SuppressFinalize(this);
    }

    [Theory, InlineData("TPH"), InlineData("TPT"), InlineData("TPC")]
    public async Task EachMappingSavesFindsAndReseals(string strategy)
    {
        void Build(ModelBuilder model)
        {
            EntityTypeBuilder<Person> person = model.Entity<Person>();
            person.Metadata.SetMappingStrategy(strategy);
            person.Property(p => p.Id).HasConversion(id => id.Value, value => new PersonId(value));
            person.Property(p => p.Phone).IsEncrypted("phone", bindToRow: true).HasLookup();
            model.Entity<Doctor>().Property(d => d.Licence).IsEncrypted("licence", bindToRow: true).HasLookup();
        }

        DbContext Open(KeyRing ring) => AdHoc.Open(database, Build, ring);
        using DbContext before = Open(Keys.Old), during = Open(Keys.NewThenOld), after = Open(Keys.New);
        Database.CreateTables(before);
        before.AddRange(
            new Person { Id = new(1), Phone = "1" }, new Doctor { Id = new(2), Phone = "2", Licence = "L" });
        before.SaveChanges();

        Assert.Equal(3, await during.ResealAsync(cancellationToken: TestContext.Current.CancellationToken));
        DbSet<Person> people = after.Set<Person>();
        Assert.Equal(["1", "2"], people.Distinct().OrderBy(p => p.Id).ToList().Select(p => p.Phone));
        Assert.Equal("L", ((Doctor)people.AsNoTracking().Single(p => p.Phone == "2")).Licence);
        Assert.Equal("2", people.Where(p => ((Doctor)p).Licence == "L").Select(p => p.Phone).Single());
        Assert.Equal("L", people.OfType<Doctor>().Where(d => d.Phone == "2").Select(d => d.Licence).Single());
        Assert.Throws<InvalidOperationException>(() => people.OrderBy(p => p.Phone).ToList());
    }

    [Fact]
    public void ContainsOfWhatIsNoListThrowsAndDeletesNothing()
    {
        using DbContext db = AdHoc.Open(
            database, model => model.Entity<Note>().Property(n => n.Text).IsEncrypted("text").HasLookup());
        Database.CreateTables(db);
        db.Add(new Note { Text = "x" });
        db.SaveChanges();

        var kept = SearchValues.Create(["x"], StringComparison.Ordinal);
        Exception refusal = Assert.Throws<InvalidOperationException>(
            () => db.Set<Note>().Where(n => !kept.Contains(n.Text)).ExecuteDelete());
        Assert.Contains(".Text", refusal.Message, StringComparison.Ordinal);
        Assert.Equal(1, db.Set<Note>().Count());
    }

    [Fact]
    public void ACollationStaysOffTheColumn()
    {
        using DbContext db = AdHoc.Open(database, model => model.Entity<Note>().Property(n => n.Text)
            .UseCollation(database is Sqlite ? "NOCASE" : "C").IsEncrypted("text").HasLookup());
        Assert.DoesNotContain("COLLATE", db.Database.GenerateCreateScript(), StringComparison.Ordinal);
        Database.CreateTables(db);
    }

    [Fact]
    public void AKeyThatTheDatabasePadsCannotBindAValue()
    {
        Assert.SkipWhen(database is Sqlite, "SQLite pads nothing.");
        using DbContext db = AdHoc.Open(database, model =>
        {
            model.Entity<Visit>().Ignore(v => v.Patient).HasKey(v => v.Clinic);
            model.Entity<Visit>().Property(v => v.Clinic).HasColumnType("char(10)");
            model.Entity<Visit>().Property(v => v.Finding).IsEncrypted("finding", bindToRow: true);
        });
        Assert.Contains("no fixed length", Assert.Throws<InvalidOperationException>(() => db.Model).Message);
    }

    [Fact]
    public async Task AValueThatGivesNoDigestIsNotQuotedAndHoldsUpNoOther()
    {
        using DbContext db = AdHoc.Open(database, model => model.Entity<Note>().Property(n => n.Text)
            .IsEncrypted("text")
            .HasLookup(normalize: text => text == "secret" ? $"{Enum.Parse<Tier>(text)}" : text));
        Database.CreateTables(db);
        database.Run("""INSERT INTO "Note" ("Id", "Text") VALUES (1, @p)""", Keys.Old.For("text").Seal("secret"u8));
        database.Run("""INSERT INTO "Note" ("Id", "Text") VALUES (2, @p)""", Keys.Old.For("text").Seal("x"u8));

        Exception fault = await Assert.ThrowsAsync<CryptographicException>(
            () => db.ResealAsync(1, TestContext.Current.CancellationToken));
        Assert.Matches(@"Note.Text in the row \(1\).*ArgumentException", fault.Message);
        Assert.DoesNotContain("secret", fault.ToString(), StringComparison.Ordinal);
        Assert.Equal(2, db.Set<Note>().Single(n => n.Text == "x").Id);
    }

    [Fact]
    public void ABoundValueNeedsItsKeyBeforeItIsSaved()
    {
        using DbContext db = AdHoc.Open(
            database, model => model.Entity<Note>().Property(n => n.Text).IsEncrypted("text", bindToRow: true));
        Database.CreateTables(db);
        var note = new Note { Text = "x" };
        db.Add(note);
        Assert.Matches(
            "^Note.Text .*yet to generate", Assert.Throws<InvalidOperationException>(() => db.SaveChanges()).Message);

        note.Text = null;
        db.SaveChanges();
        note.Text = "x";
        db.SaveChanges();
        Assert.Equal(["x"], db.Set<Note>().Select(n => n.Text));
    }

    [Theory, InlineData(true), InlineData(false)]
    public void ABoundValueMayTellWhetherAnOwnedEntityIsThere(bool required)
    {
        using DbContext db = AdHoc.Open(database, model => model.Entity<Patient>().Ignore(p => p.Visits)
            .OwnsOne(p => p.Home).Ignore(a => a.Floor)
            .Property(a => a.Street).IsRequired(required).IsEncrypted("street", bindToRow: true));
        Database.CreateTables(db);
        db.AddRange(new Patient { Number = "1", Home = new() { Street = "Elm" } }, new Patient { Number = "2" });
        db.SaveChanges();
        db.ChangeTracker.Clear();

        IQueryable<Patient> all = db.Set<Patient>().OrderBy(p => p.Number);
        Assert.Equal(["Elm", null], all.ToList().Select(p => p.Home?.Street));
        Assert.Equal(["Elm", null], all.AsNoTracking().Select(p => p.Home).ToList().Select(home => home?.Street));
        Assert.All(
            [all.AsSingleQuery(), all.AsSplitQuery()],
            query => Assert.Equal(
                "Elm", query.Select(p => all.Where(same => same.Id == p.Id).ToList()).First()[0].Home.Street));
    }

    [Fact]
    public void EqualValuesAreFoundHoweverTheyAreWritten()
    {
        using DbContext db = AdHoc.Open(database, model => model.Entity<Payment>(payment =>
        {
            payment.Property(p => p.Sum).HasConversion<string>().IsEncrypted("sum").HasLookup();
            payment.Property(p => p.At).HasConversion<string>().IsEncrypted("at").HasLookup();
            payment.Property(p => p.Payer).HasConversion(id => $"{id.Value}", text => new(text[0] - '0'))
                .IsEncrypted("payer").HasLookup();
        }));
        Database.CreateTables(db);
        var noon = new DateTimeOffset(2020, 1, 2, 12, 0, 0, TimeSpan.FromHours(2));
        db.Add(new Payment { Sum = 10.50m, At = noon, Payer = new(7) });
        db.SaveChanges();

        DbSet<Payment> all = db.Set<Payment>();
        int seven = 7;
        Assert.All(
            [
                all.Where(p => p.Sum == 10.5m && p.Sum == 10.500m && p.Sum != 105m),
                all.Where(p => p.At == noon.ToOffset(TimeSpan.FromHours(-5)) && p.At != noon.AddTicks(1)),
                all.Where(p => p.Payer == new PersonId(7) && p.Payer != new PersonId(8)),
                all.Where(p => new[] { new PersonId(seven) }.Contains(p.Payer)),
            ],
            query => Assert.Equal(1, query.Count()));
        Payment stored = all.AsNoTracking().Single();
        Assert.Equal((2, noon.Offset), (stored.Sum.Scale, stored.At.Offset));
    }

    [Fact]
    public void ANumberThatThePropertyCannotHoldEqualsNoValue()
    {
        using DbContext db = AdHoc.Open(database, model => model.Entity<Payment>().Ignore(p => p.Payer)
            .Property(p => p.Parts).HasConversion<string>().IsEncrypted("parts").HasLookup());
        Database.CreateTables(db);
        db.Add(new Payment { Parts = 44 });
        db.SaveChanges();
        Assert.Equal(
            [(1, 0), (0, 1)],
            ((int[])[44, 44 + 256]).Select(parts =>
                (db.Set<Payment>().Count(p => p.Parts == parts), db.Set<Payment>().Count(p => p.Parts != parts))));
    }

    [Fact]
    public void BoundBytesAreNeverComparedByAddress()
    {
        using DbContext db = AdHoc.Open(
            database, model => model.Entity<Note>().Property(n => n.Picture).IsEncrypted("picture", bindToRow: true));
        byte[] picture = [1];
        IQueryable<bool> query = db.Set<Note>().Select(n => n.Picture == picture);
        Assert.StartsWith("Note.Picture", Assert.Throws<InvalidOperationException>(query.ToList).Message);
    }

    [Fact]
    public void AQueryFilterMayCompareWithALookup()
    {
        string wanted = "a";
        using DbContext db = AdHoc.Open(database, model =>
            model.Entity<Note>().HasQueryFilter(n => n.Text == wanted).Property(n => n.Text).IsEncrypted("text")
                .HasLookup());
        Database.CreateTables(db);
        db.AddRange(new Note { Text = "a" }, new Note { Text = "b" });
        db.SaveChanges();
        Assert.Equal(["a"], db.Set<Note>().Select(n => n.Text));
    }

    public record struct PersonId(int Value);

    public class Payment
    {
        public int Id { get; set; }

        public decimal Sum { get; set; }

        public byte Parts { get; set; }

        public DateTimeOffset At { get; set; }

        public PersonId Payer { get; set; }
    }

    public class Person
    {
        public PersonId Id { get; set; }

        public string? Phone { get; set; }
    }

    public class Doctor : Person
    {
        public string? Licence { get; set; }
    }
}
