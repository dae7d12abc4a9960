using System.Data.Common;
using Microsoft.EntityFrameworkCore.Storage;
using Npgsql;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

/// <summary>What only a server has: roles, row locks and procedures.</summary>
public sealed class PostgresTests() : ShopTest(new Postgres())
{
    [Fact]
    public async Task UnderRowSecurityAWholeDatabaseCallSeesEveryRowOrThrows()
    {
        string role = $"app_{Guid.NewGuid():N}";
        Database.Run(
            $"""
            CREATE ROLE {role};
            GRANT USAGE ON SCHEMA {Database.Run("SELECT current_schema()::text")} TO {role};
            GRANT ALL ON "Customers", "Orders", "Patients", "Visits" TO {role};
            ALTER TABLE "Customers" ENABLE ROW LEVEL SECURITY;
            CREATE POLICY only_bob ON "Customers" USING ("Name" = 'Bob')
            """);
        try
        {
            Shop db = Open(Keys.NewThenOld);
            db.Database.OpenConnection();
            Run(db.Database.GetDbConnection(), $"SET ROLE {role}");
            Exception fault = await Assert.ThrowsAsync<InvalidOperationException>(() => db.CountBoxesAsync(Token));
            Assert.Matches("every row of Customer.*row-level security", fault.Message);
            await Assert.ThrowsAsync<InvalidOperationException>(() => db.ResealAsync(9, Token));
            await Assert.ThrowsAsync<InvalidOperationException>(() => db.VerifyEncryptionAsync(9, Token));
            await Assert.ThrowsAsync<InvalidOperationException>(() => db.RebuildLookupsAsync(9, Token));

            Assert.Equal(4, await db.Customers.ResealAsync(9, Token));
            Assert.Equal(17, (await Db.CountBoxesAsync(Token))[Keys.OldId]);
        }
        finally
        {
            Database.Run($"DROP OWNED BY {role}; DROP ROLE {role}");
        }
    }

    [Fact]
    public async Task TheCallersTransactionKeepsItsRowSecurity()
    {
        Shop db = Db;
        await db.Database.CreateExecutionStrategy().ExecuteAsync(async () =>
        {
            await using IAsyncDisposable transaction = await db.Database.BeginTransactionAsync(Token);
            await db.CountBoxesAsync(Token);
            Assert.Equal(["on"], db.Database.SqlQuery<string>($"SELECT current_setting('row_security')").ToList());
        });
    }

    [Fact]
    public async Task ResealingHoldsNoRowWhileItWaitsForAWriter()
    {
        Shop writer = Db;
        writer.Database.OpenConnection();
        var connection = (NpgsqlConnection)writer.Database.GetDbConnection();
        Run(connection, """BEGIN; UPDATE "Customers" SET "Name" = 'Bobby' WHERE "Id" = 2""");

        Task<long> resealing = Open(Keys.NewThenOld).ResealAsync(500, Token);
        string whoWaits = $"SELECT pid FROM pg_locks WHERE {connection.ProcessID} = ANY(pg_blocking_pids(pid))";
        while (Database.Run(whoWaits) is null)
        {
            Assert.NotSame(resealing, await Task.WhenAny(resealing, Task.Delay(10, Token)));
        }

        // Waiting here would be a deadlock, which either side could lose.
        Run(connection, """SELECT 1 FROM "Customers" WHERE "Id" = 1 FOR UPDATE NOWAIT; COMMIT""");
        Assert.Equal(21, await resealing);
        Assert.Equal("Bobby", Names(Open(Keys.New).Customers.Where(c => c.Email == "bob@example.org")));
    }

    [Fact]
    public async Task ResealingTriesAgainAfterLosingADeadlock()
    {
        Database.Run(
            """
            CREATE SEQUENCE attempts;
            CREATE FUNCTION lose() RETURNS trigger LANGUAGE plpgsql AS $$ BEGIN
                IF nextval('attempts') <= 2 THEN RAISE deadlock_detected; END IF;
                RETURN NEW;
            END $$;
            CREATE TRIGGER lose BEFORE UPDATE ON "Customers" FOR EACH ROW EXECUTE FUNCTION lose()
            """);
        using var db = new Shop(Options(Keys.NewThenOld)
            .UseNpgsql(npgsql => npgsql.ExecutionStrategy(given => new NoRetries(given))).Options);
        Assert.Equal(21, await db.ResealAsync(500, Token));
    }

    [Fact]
    public void AStoredProcedureIsGivenABox()
    {
        using DbContext db = AdHoc.Open(Database, model => model.Entity<Note>(note =>
        {
            note.Ignore(n => n.Picture).Property(n => n.Id).ValueGeneratedNever();
            note.InsertUsingStoredProcedure("add_note", insert => insert.HasParameter("Id").HasParameter("Text"));
            note.Property(n => n.Text).IsEncrypted("text");
        }));
        Database.CreateTables(db);
        Database.Run("""CREATE PROCEDURE add_note(int, bytea) LANGUAGE sql AS 'INSERT INTO "Note" VALUES ($1, $2)'""");
        db.Add(new Note { Id = 1, Text = "x" });
        db.SaveChanges();
        Assert.Equal("x"u8, Keys.Old.For("text").Open((byte[])Database.Run("""SELECT "Text" FROM "Note" """)));
    }

    private static void Run(DbConnection connection, string sql)
    {
        using DbCommand command = connection.CreateCommand();
        command.CommandText = sql;
        command.ExecuteNonQuery();
    }

    private sealed class NoRetries(ExecutionStrategyDependencies given) : ExecutionStrategy(given, 0, TimeSpan.Zero)
    {
        protected override bool ShouldRetryOn(Exception exception) => false;
    }
}
