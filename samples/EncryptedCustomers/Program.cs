// Keeps the customers of two tenants in one SQLite table, each tenant's under its own keys, and Data Protection's keys
// under the service's ring. It has no authentication, so it listens on loopback only.
//
//   dotnet run --project samples/EncryptedCustomers
//   curl --json '{"name":"Ann","email":"Ann@example.org","note":"Pays late"}' http://127.0.0.1:5000/acme/customers
//   curl 'http://127.0.0.1:5000/acme/customers?email=ann@example.org'
//
// To rotate while it runs, put a key from `openssl rand -hex 32` first in acme's Ring in appsettings.Development.json:
//
//   curl http://127.0.0.1:5000/acme/keys                  # 2 boxes under the old id
//   curl -X POST http://127.0.0.1:5000/acme/keys/reseal   # then remove the old key
//   curl http://127.0.0.1:5000/acme/keys/verify
//
// /keys does the same for the service's ring. Without that, every cookie and link is lost with the old key.
//
// To erase a tenant, delete its section from that file, and every other copy of its ring and its lookup key. Its
// addresses and notes are then unreadable, in backups too, and its digests cannot be tested. Its names are plain text.
using System.Net;
using System.Security.Cryptography;
using EncryptedCustomers;
using Microsoft.AspNetCore.DataProtection;
using Microsoft.Data.Sqlite;
using Microsoft.EntityFrameworkCore;

const int UniqueIndexViolated = 2067;

WebApplicationBuilder builder = WebApplication.CreateBuilder(args);
KeyStore keys;
try
{
    keys = new KeyStore(builder.Configuration);
}
catch (FormatException e)
{
    Console.Error.WriteLine($"{e.Message} 'chacha20 keygen' makes one.");
    return 2;
}

string database = builder.Configuration.GetConnectionString("Customers") ?? "Data Source=customers.db";
builder.Services.AddPooledDbContextFactory<CustomerDb>(
    options => options.UseSqlite(database).UseEncryption(db => keys.Of(((CustomerDb)db).Tenant)));
builder.Services.AddScoped(services =>
{
    // A pool does not reset the properties that you add to a context.
    CustomerDb db = services.GetRequiredService<IDbContextFactory<CustomerDb>>().CreateDbContext();
    db.Tenant = null;
    return db;
});
builder.Services.AddDataProtection().SetApplicationName("EncryptedCustomers").PersistKeysToDbContext<CustomerDb>();

// Data Protection cannot see that its column is encrypted, and would warn that it may not be.
builder.Logging.AddFilter("Microsoft.AspNetCore.DataProtection.KeyManagement.XmlKeyManager", LogLevel.Error);
builder.WebHost.ConfigureKestrel(web => web.Listen(IPAddress.Loopback, builder.Configuration.GetValue("Port", 5000)));

WebApplication app = builder.Build();
using (IServiceScope scope = app.Services.CreateScope())
{
    await scope.ServiceProvider.GetRequiredService<CustomerDb>().Database.EnsureCreatedAsync();
}

IDataProtector links = app.Services.GetDataProtector("customer links");

RouteGroupBuilder tenants = app.MapGroup("/{tenant}").AddEndpointFilter(async (call, next) =>
{
    string tenant = (string)call.HttpContext.GetRouteValue("tenant")!;
    call.HttpContext.RequestServices.GetRequiredService<CustomerDb>().Tenant = tenant;
    return keys.Has(tenant) ? await next(call) : Results.NotFound("That tenant has no keys.");
});

// Answers with a link that Data Protection has sealed, as it would a sign-in cookie.
tenants.MapPost("/customers", async (Customer given, CustomerDb db) =>
{
    if (string.IsNullOrWhiteSpace(given.Name) || string.IsNullOrWhiteSpace(given.Email))
    {
        return Results.BadRequest("A customer needs a name and an email.");
    }

    Customer customer = given with { Id = Guid.CreateVersion7(), Tenant = db.Tenant! };
    string link = $"/{Uri.EscapeDataString(customer.Tenant)}/links/{links.Protect(customer.Id.ToString())}";
    db.Add(customer);
    try
    {
        await db.SaveChangesAsync();
        return Results.Created(link, new { link });
    }
    catch (DbUpdateException e)
        when (e.InnerException is SqliteException { SqliteExtendedErrorCode: UniqueIndexViolated })
    {
        return Results.Conflict("That email is taken.");
    }
});

tenants.MapGet("/customers", async (string email, CustomerDb db) =>
    Found(await db.Customers.SingleOrDefaultAsync(c => c.Email == email)));

tenants.MapGet("/links/{token}", async (string token, CustomerDb db) =>
{
    try
    {
        return Found(await db.Customers.FindAsync(Guid.Parse(links.Unprotect(token))));
    }
    catch (CryptographicException e)
    {
        return Results.BadRequest(e.Message);
    }
});

MapKeys(tenants, db => db.Customers);
MapKeys(app, db => db.DataProtectionKeys);

await app.RunAsync();
return 0;

static IResult Found(Customer? customer) => customer is null ? Results.NotFound() : Results.Ok(customer);

static void MapKeys<T>(IEndpointRouteBuilder routes, Func<CustomerDb, IQueryable<T>> rows)
    where T : class
{
    routes.MapGet("/keys", (CustomerDb db, CancellationToken aborted) => rows(db).CountBoxesAsync(aborted));
    routes.MapGet("/keys/verify", (CustomerDb db, CancellationToken aborted) =>
        rows(db).VerifyEncryptionAsync(cancellationToken: aborted));
    routes.MapPost("/keys/reseal", (CustomerDb db, CancellationToken aborted) =>
        rows(db).ResealAsync(cancellationToken: aborted));
}
