using Microsoft.AspNetCore.DataProtection.EntityFrameworkCore;
using Microsoft.EntityFrameworkCore;

namespace EncryptedCustomers;

internal sealed record Customer(Guid Id, string Tenant, string Name, string Email, string? Note);

internal sealed class CustomerDb(DbContextOptions<CustomerDb> options) : DbContext(options), IDataProtectionKeyContext
{
    /// <summary>Chooses both the rows and the keys. It is null for the service's own data.</summary>
    public string? Tenant { get; set; }

    public DbSet<Customer> Customers => Set<Customer>();

    public DbSet<DataProtectionKey> DataProtectionKeys => Set<DataProtectionKey>();

    protected override void OnModelCreating(ModelBuilder modelBuilder)
    {
        modelBuilder.Entity<Customer>(customer =>
        {
            customer.HasQueryFilter(c => c.Tenant == Tenant);
            customer.HasIndex(c => new { c.Tenant, c.Id });

            // Each tenant has its own lookup key, so an address is unique within a tenant.
            customer.Property(c => c.Email).IsEncrypted("email")
                .HasLookup(unique: true, normalize: email => email.Trim().ToLowerInvariant());
            customer.Property(c => c.Note).IsEncrypted("note", bindToRow: true);
        });

        // Data Protection never rewrites a key, and needs all of them to open its cookies and tokens. As a column
        // they can be counted and resealed, so that none is left under a key that goes.
        modelBuilder.Entity<DataProtectionKey>().Property(key => key.Xml).IsEncrypted("data protection");
    }
}
