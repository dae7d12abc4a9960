using Microsoft.EntityFrameworkCore.Metadata.Builders;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests.Differential;

/// <summary>The plain model. Every text that its twin encrypts starts with <see cref="Mark"/>.</summary>
public class Firm(DbContextOptions options) : DbContext(options)
{
    public const string Mark = "zq-";

    public DbSet<Person> People => Set<Person>();

    public DbSet<Employee> Staff => Set<Employee>();

    public DbSet<Item> Items => Set<Item>();

    public void Fill()
    {
        Employee boss = new()
        {
            Id = 3,
            Name = "Cy",
            Email = "zq-cy",
            Note = "zq-same",
            Secret = "zq-top",
            Badge = "zq-b3",
        };
        AddRange(
            new Person
            {
                Id = 1,
                Name = "Ann",
                Team = 1,
                Email = "zq-ann",
                Note = "zq-same",
                Pin = "zq-1",
                Scan = [.. "zq-scan"u8],
                Kind = Kind.B,
                Grade = 'A',
                Level = 44,
                Floor = -3,
                Pay = 10.5m,
                Born = new(1980, 2, 29),
                Home = new() { City = "Bath", Street = "zq-elm" },
                Items =
                {
                    new() { Id = 1, Code = "zq-x", Label = "zq-book", Card = new("zq-41") },
                    new() { Id = 2, Code = "zq-y", Label = "zq-book", Price = 2 },
                },
                Phones = { new() { Id = 1, Number = "zq-555" } },
            },
            new Person
            {
                Id = 2,
                Name = "Bob",
                Team = 1,
                Email = "zq-bob",
                Note = "",
                Pin = "zq-2",
                Scan = [],
                Kind = Kind.A,
                Grade = 'B',
                Items = { new() { Id = 3, Code = "zq-x", Price = 3 } },
            },
            boss,
            new Employee { Id = 4, Name = "Dee", Team = 2, Email = "zq-dee", Secret = "zq-low", Boss = boss },
            new Employee { Id = 5, Name = "Eve", Team = 2, Note = "zq-same", Secret = "zq-low", Boss = boss },
            new Item { Id = 4 });
        SaveChanges();
    }

    protected override void OnModelCreating(ModelBuilder modelBuilder)
    {
        modelBuilder.Entity<Person>(person =>
        {
            person.UseTptMappingStrategy();
            Find(person.Property(p => p.Email));
            Seal(person.Property(p => p.Note));
            Find(person.Property(p => p.Pin), bound: true);
            Find(person.Property(p => p.Scan));
            Find(person.Property(p => p.Kind).HasConversion<string>());
            Find(person.Property(p => p.Grade).HasConversion<string>());
            Find(person.Property(p => p.Level).HasConversion<string>());
            Find(person.Property(p => p.Floor).HasConversion<string>());
            Find(person.Property(p => p.Born).HasConversion<string>());
            Seal(person.Property(p => p.Pay).HasConversion<string>());
            Find(person.OwnsOne(p => p.Home).Property(a => a.Street));
            person.OwnsMany(p => p.Phones).HasKey(n => n.Id);
            person.OwnsMany(p => p.Phones).Property(n => n.Id).ValueGeneratedNever();
            Find(person.OwnsMany(p => p.Phones).Property(n => n.Number));
        });
        modelBuilder.Entity<Employee>(employee =>
        {
            Seal(employee.Property(e => e.Secret));
            Find(employee.Property(e => e.Badge));
        });
        modelBuilder.Entity<Item>(item =>
        {
            Find(item.Property(i => i.Code));
            Seal(item.Property(i => i.Label));
            ComplexTypePropertyBuilder<string> digits = item.ComplexProperty(i => i.Card).Property(c => c.Digits);
            if (this is EncryptedFirm)
            {
                digits.IsEncrypted("Digits");
            }
        });
    }

    private PropertyBuilder<T> Seal<T>(PropertyBuilder<T> property, bool bound = false) =>
        this is EncryptedFirm ? property.IsEncrypted(property.Metadata.Name, bound) : property;

    private PropertyBuilder<T> Find<T>(PropertyBuilder<T> property, bool bound = false) =>
        this is EncryptedFirm ? Seal(property, bound).HasLookup() : property;
}

public sealed class EncryptedFirm(DbContextOptions options) : Firm(options);

public enum Kind : byte
{
    A,
    B,
}

public class Person
{
    public int Id { get; set; }

    public string? Name { get; set; }

    public int Team { get; set; }

    public string? Email { get; set; }

    public string? Note { get; set; }

    public string? Pin { get; set; }

    public byte[]? Scan { get; set; }

    public Kind Kind { get; set; }

    public char Grade { get; set; } = 'C';

    public byte Level { get; set; }

    public short? Floor { get; set; }

    public decimal Pay { get; set; }

    public DateOnly? Born { get; set; }

    public Home? Home { get; set; }

    public List<Item> Items { get; } = [];

    public List<Phone> Phones { get; } = [];
}

public class Employee : Person
{
    public string? Secret { get; set; }

    public string? Badge { get; set; }

    public Employee? Boss { get; set; }
}

public class Home
{
    public string City { get; set; } = "";

    public string? Street { get; set; }
}

public class Phone
{
    public int Id { get; set; }

    public string? Number { get; set; }
}

public class Item
{
    public int Id { get; set; }

    public Person? Owner { get; set; }

    public int Price { get; set; }

    public string? Code { get; set; }

    public string? Label { get; set; }

    public Card Card { get; set; }
}

public record struct Card(string? Digits);
