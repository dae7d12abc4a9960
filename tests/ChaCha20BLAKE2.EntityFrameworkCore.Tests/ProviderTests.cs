using System.Data;
using System.Data.Common;
using Microsoft.Data.Sqlite;
using Microsoft.EntityFrameworkCore.Diagnostics;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

/// <summary>The providers that the other tests do not run on.</summary>
public sealed class ProviderTests
{
    [Fact]
    public void TheInMemoryProviderGetsOneMessageWhoseAdviceWorks()
    {
        DbContextOptionsBuilder<Shop> InMemory() => new DbContextOptionsBuilder<Shop>().UseInMemoryDatabase("shop");
        string advice = Assert.Throws<InvalidOperationException>(() => InMemory().UseEncryption(Keys.Old)).Message;
        Assert.Matches("InMemory.*UseSqlite.*:memory:", advice);
        using var without = new Shop(InMemory().Options);
        Assert.EndsWith(advice, Assert.Throws<InvalidOperationException>(() => without.Model).Message);

        using var connection = new SqliteConnection("Data Source=:memory:");
        connection.Open();
        using var db = new Shop(
            new DbContextOptionsBuilder<Shop>().UseSqlite(connection).UseEncryption(Keys.Old, Keys.Lookup).Options);
        db.Database.EnsureCreated();
        db.Add(new Customer { Email = "a" });
        db.SaveChanges();
        Assert.Equal(["a"], db.Customers.Select(c => c.Email));
    }

    [Theory, InlineData(true), InlineData(false)]
    public async Task SqlServersHistoryIsCounted(bool isTemporal)
    {
        var server = new NoServer();
        using var db = new AdHoc(
            AdHoc.WithOwnModel(new DbContextOptionsBuilder<AdHoc>().UseSqlServer())
                .UseEncryption(Keys.Old).AddInterceptors(server).Options,
            model => model.Entity<Note>().ToTable("Note", table => table.IsTemporal(isTemporal))
                .Property(n => n.Text).IsEncrypted("text"));
        await db.CountBoxesAsync(TestContext.Current.CancellationToken);
        await db.Set<Note>().Where(n => n.Id > 1).CountBoxesAsync(TestContext.Current.CancellationToken);
        Assert.Equal(
            [isTemporal, isTemporal], server.Commands.Select(sql => sql.Contains("[Note] FOR SYSTEM_TIME ALL")));
    }

    /// <summary>Opens no connection, and answers each command with no rows.</summary>
    private sealed class NoServer : DbCommandInterceptor, IDbConnectionInterceptor
    {
        public List<string> Commands { get; } = [];

        public ValueTask<InterceptionResult> ConnectionOpeningAsync(
            DbConnection connection,
            ConnectionEventData eventData,
            InterceptionResult result,
            CancellationToken cancellationToken = default) => new(InterceptionResult.Suppress());

        public override ValueTask<InterceptionResult<DbDataReader>> ReaderExecutingAsync(
            DbCommand command,
            CommandEventData eventData,
            InterceptionResult<DbDataReader> result,
            CancellationToken cancellationToken = default)
        {
            Commands.Add(command.CommandText);
            return new(InterceptionResult<DbDataReader>.SuppressWithResult(new DataTableReader(new DataTable())));
        }
    }
}
