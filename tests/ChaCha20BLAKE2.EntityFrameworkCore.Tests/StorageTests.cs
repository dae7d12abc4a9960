using System.Security.Cryptography;
using System.Text;
using Microsoft.EntityFrameworkCore.Infrastructure;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public abstract class StorageTests(Database database) : ShopTest(database)
{
    [Fact]
    public void AColumnHoldsTheBoxOfItsValueAndNullStaysNull()
    {
        Assert.Equal("Ann@Example.org"u8, Keys.Old.For("email").Open(Stored("Email")));
        Assert.Equal(Keys.Lookup.Digest("email", "ann@example.org"), Stored("EmailLookup"));
        Assert.Equal([1, 2, 3], Keys.Old.For("scan").Open(Stored("Scan")));
        Assert.Equal("Gold"u8, Keys.Old.For("tier").Open(Stored("Tier")));
        Assert.Equal("""["a","b"]"""u8, Keys.Old.For("tags").Open(Stored("Tags")));
        Assert.Empty(Keys.Old.For("note").Open(Stored("Note", "Bob")));
        Assert.All(["Email", "EmailLookup", "Scan", "Tier", "Tags"], column => Assert.Null(Stored(column, "Cy")));
    }

    [Fact]
    public void EntitiesComeBackWithAndWithoutTracking() => Assert.All(
        [Db.Customers, Db.Customers.AsNoTracking(), Db.Customers.AsNoTrackingWithIdentityResolution().AsSplitQuery()],
        customers =>
        {
            Customer[] all = [.. customers.Include(c => c.Orders.OrderBy(o => o.Id)).OrderBy(c => c.Name)];
            Assert.Equal(["Likes café 🔑", "", null], all.Select(c => c.Note));
            Assert.Equal([[1, 2, 3], [], null], all.Select(c => c.Scan));
            Assert.Equal([Tier.Gold, Tier.Basic, null], all.Select(c => c.Tier));
            Assert.Equal(["a", "b", "Elm", "Oak"], [.. all[0].Tags, all[0].Home.Street, all[0].Work.Street]);
            Assert.Equal([("Book", "4111"), ("Pen", null)], all[0].Orders.Select(o => (o.Gift, o.Card.Number)));
        });

    [Fact]
    public void ALongTextOpensAndBytesThatAreNoTextDoNot()
    {
        Change(db => db.Customers.Find(1).Note = new string('€', 2000));
        Assert.Equal(new string('€', 2000), Db.Customers.Find(1).Note);
        Database.Run("""UPDATE "Customers" SET "Note" = @p""", Keys.Old.For("note").Seal([0xFF]));
        Assert.Matches(
            "^Customer.Note .*UTF-8", Assert.Throws<CryptographicException>(() => Db.Customers.Find(1)).Message);
    }

    [Fact]
    public void AnUnchangedValueIsNotWrittenAgain()
    {
        string[] columns = ["Email", "Note", "Scan", "Tier", "Tags", "Home_Street"];
        byte[][] before = [.. columns.Select(column => Stored(column))];
        Shop db = Db;
        Customer ann = db.Customers.Single(c => c.Name == "Ann");
        ann.Email = new string(ann.Email);
        ann.Scan = [1, 2, 3];
        Assert.Equal(0, db.SaveChanges());

        ann.Hidden = true;
        ann.Home.Floor = 2;
        db.SaveChanges();
        Assert.Equal(before, columns.Select(column => Stored(column)));

        ann.Tags.Add("c");
        db.SaveChanges();
        Assert.Equal("""["a","b","c"]"""u8, Keys.Old.For("tags").Open(Stored("Tags")));
    }

    [Fact]
    public void TheDatabasesFilesHoldNoPlaintext()
    {
        string[] secrets = [.. Enumerable.Range(0, 4).Select(_ => Guid.NewGuid().ToString())];
        string name = Guid.NewGuid().ToString();
        Save(new Customer { Name = name, Email = secrets[0] }, new Patient { Number = secrets[1] });
        Change(db => db.Customers.Single(c => c.Email == secrets[0]).Note = secrets[2]);
        Assert.Equal(
            1, Db.Customers.Where(c => c.Name == name).ExecuteUpdate(s => s.SetProperty(c => c.Email, secrets[3])));

        Assert.True(Database.FilesContain(Encoding.UTF8.GetBytes(name)));
        Assert.All(secrets, secret => Assert.False(Database.FilesContain(Encoding.UTF8.GetBytes(secret))));
    }

    [Fact]
    public void ALogWithParametersShowsNoValue()
    {
        var log = new StringBuilder();
        using var db = new Shop(Options(Keys.Old).EnableSensitiveDataLogging()
            .LogTo(line => log.Append(line), [DbLoggerCategory.Database.Command.Name]).Options);
        db.Add(new Customer { Name = "Flo", Email = "secret 1" });
        db.SaveChanges();
        db.Customers.Where(c => c.Email == "secret 1").ExecuteUpdate(s => s.SetProperty(c => c.Note, c => "secret 2"));
        Assert.Contains("Flo", log.ToString(), StringComparison.Ordinal);
        Assert.DoesNotContain("secret", log.ToString(), StringComparison.Ordinal);
    }

    [Fact]
    public void AValueThatDoesNotOpenNamesItsPropertyAndTheCause()
    {
        string Fault(Shop db) =>
            Assert.Throws<CryptographicException>(() => db.Customers.Select(c => c.Note).ToList()).Message;
        Assert.Matches($"^Customer.Note .*key {Keys.OldId}, which is not in the ring", Fault(Open(Keys.New)));
        Database.Run("""UPDATE "Customers" SET "Note" = "Email" """);
        Assert.Matches("^Customer.Note .*does not open", Fault(Db));
        Database.Run("""UPDATE "Customers" SET "Note" = @p""", [.. "plain"u8]);
        Assert.Matches("^Customer.Note .*never sealed", Fault(Db));
    }

    [Fact]
    public void AConversionThatFailsDoesNotQuoteTheValue()
    {
        Database.Run("""UPDATE "Customers" SET "Tier" = @p""", Keys.Old.For("tier").Seal("Platinum"u8));
        Exception fault = Assert.Throws<InvalidOperationException>(() => Db.Customers.ToList());
        Assert.DoesNotContain("Platinum", fault.ToString(), StringComparison.Ordinal);
        Assert.StartsWith("Customer.Tier", fault.Message, StringComparison.Ordinal);
    }

    [Fact]
    public void BrokenUnicodeIsRefusedAndNotReplaced()
    {
        Exception fault = Assert.Throws<DbUpdateException>(() => Save(new Customer { Note = "\uD800" }));
        Assert.Contains("Customer.Note", fault.InnerException.Message, StringComparison.Ordinal);
    }

    [Fact]
    public void PoolsWithDifferentRingsStayApart()
    {
        PooledDbContextFactory<Shop>[] pools =
            [new(Options(Keys.OldThenNew).Options, 1), new(Options(Keys.New).Options, 1)];
        for (int i = 0; i < 6; i++)
        {
            string name = $"n{i}";
            using Shop db = pools[i % 2].CreateDbContext();
            db.Add(new Customer { Name = name, Email = name });
            db.SaveChanges();
            Assert.Equal(name, db.Customers.Where(c => c.Email == name).Select(c => c.Email).Single());
            Assert.Equal(i % 2 == 0 ? Keys.OldId : Keys.NewId, KeyRing.KeyIdOf(Stored("Email", name)));
        }
    }

    [Fact]
    public void ManyRingsAndLookupKeysWorkInOneProcess()
    {
        // EF Core throws at the twentieth set of its services.
        for (int i = 1; i <= 22; i++)
        {
            using KeyRing ring = KeyRing.Parse($"{i / 2:x64}");
            using LookupKey lookup = LookupKey.Parse($"{i:x64}");
            using var db =
                new Tenant(Database.Use(new DbContextOptionsBuilder<Tenant>()).UseEncryption(ring, lookup).Options);
            db.Add(new Customer { Name = $"n{i}", Email = "same" });
            db.SaveChanges();
            Assert.Equal($"n{i}", db.Set<Customer>().Single(c => c.Email == "same").Name);
            Assert.Equal(ring.KeyIds[0], KeyRing.KeyIdOf(Stored("Email", $"n{i}")));
        }
    }

    private sealed class Tenant(DbContextOptions options) : DbContext(options)
    {
        protected override void OnModelCreating(ModelBuilder modelBuilder) => modelBuilder.Entity<Customer>()
            .ToTable("Customers").Ignore("Orders").Ignore("Home").Ignore("Work").Ignore("Tags").Ignore("Tier")
                .Ignore("Note")
            .Property(c => c.Email).IsEncrypted("email").HasLookup();
    }
}
