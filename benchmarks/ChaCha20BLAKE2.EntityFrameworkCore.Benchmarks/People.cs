using Microsoft.EntityFrameworkCore;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Benchmarks;

/// <summary>Has an e-mail address, and a note of 100 characters.</summary>
internal sealed class Person
{
    public int Id { get; set; }

    public string Email { get; set; } = "";

    public string Note { get; set; } = "";

    public static string EmailOf(int id) => $"p{id}@example.org";

    public static Person Numbered(int id) => new() { Id = id, Email = EmailOf(id), Note = $"{id,100}" };
}

internal sealed class PlainPeople(DbContextOptions options) : DbContext(options)
{
    protected override void OnModelCreating(ModelBuilder modelBuilder) =>
        modelBuilder.Entity<Person>().HasIndex(p => p.Email).IsUnique();
}

internal class EncryptedPeople(DbContextOptions options) : DbContext(options)
{
    public int Tenant { get; set; }

    protected override void OnModelCreating(ModelBuilder modelBuilder) => modelBuilder.Entity<Person>(person =>
    {
        person.Property(p => p.Email).IsEncrypted("email", this is BoundPeople).HasLookup(unique: true);
        person.Property(p => p.Note).IsEncrypted("note", this is BoundPeople);
    });
}

internal sealed class BoundPeople(DbContextOptions options) : EncryptedPeople(options);

internal sealed class UnopenedPerson
{
    public int Id { get; set; }

    public byte[] Email { get; set; } = [];

    public byte[] Note { get; set; } = [];
}

/// <summary>The table of <see cref="EncryptedPeople"/>, as it is stored.</summary>
internal sealed class UnopenedPeople(DbContextOptions options) : DbContext(options)
{
    protected override void OnModelCreating(ModelBuilder modelBuilder) =>
        modelBuilder.Entity<UnopenedPerson>().ToTable(nameof(Person)).Property<byte[]>("EmailLookup");
}
