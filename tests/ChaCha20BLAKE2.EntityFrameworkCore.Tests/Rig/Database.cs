using System.Data.Common;
using Microsoft.Data.Sqlite;
using Microsoft.EntityFrameworkCore.Infrastructure;
using Microsoft.EntityFrameworkCore.Storage;
using Npgsql;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

/// <summary>An empty database, which is gone once it is disposed.</summary>
public abstract class Database : IDisposable
{
    // EnsureCreated would see the tables of other tests' schemas, and make none.
    public static void CreateTables(DbContext context) =>
        context.GetService<IRelationalDatabaseCreator>().CreateTables();

    public abstract DbContextOptionsBuilder<T> Use<T>(DbContextOptionsBuilder<T> options)
        where T : DbContext;

    /// <summary>Whether the bytes stand anywhere in the database's files, its log included.</summary>
    public abstract bool FilesContain(byte[] bytes);

    /// <summary>Runs SQL past EF Core, and returns the first value.</summary>
    public object Run(string sql, byte[] parameter = null)
    {
        using DbConnection connection = Connect();
        connection.Open();
        using DbCommand command = connection.CreateCommand();
        command.CommandText = sql;
        if (parameter is not null)
        {
            DbParameter p = command.CreateParameter();
            p.ParameterName = "@p";
            p.Value = parameter;
            command.Parameters.Add(p);
        }

        return command.ExecuteScalar();
    }

    public void Dispose()
    {
        Drop();
        GC.SuppressFinalize(this);
    }

    protected abstract DbConnection Connect();

    protected abstract void Drop();
}

public sealed class Sqlite : Database
{
    private readonly DirectoryInfo _folder = Directory.CreateTempSubdirectory("columns-");

    // EF Core does the same for a database that it creates.
    public Sqlite() => Run("PRAGMA journal_mode = WAL");

    public string FilePath => Path.Join(_folder.FullName, "test.db");

    private string ConnectionString => $"Data Source={FilePath};Default Timeout=120";

    public override DbContextOptionsBuilder<T> Use<T>(DbContextOptionsBuilder<T> options) =>
        options.UseSqlite(ConnectionString);

    public override bool FilesContain(byte[] bytes)
    {
        ClosePool();
        return _folder.GetFiles().Any(file => File.ReadAllBytes(file.FullName).AsSpan().IndexOf(bytes) >= 0);
    }

    protected override DbConnection Connect() => new SqliteConnection(ConnectionString);

    protected override void Drop()
    {
        ClosePool();
        _folder.Delete(recursive: true);
    }

    private void ClosePool()
    {
        using var connection = new SqliteConnection(ConnectionString);
        SqliteConnection.ClearPool(connection);
    }
}

/// <summary>A schema on the server that POSTGRES_CONNECTION names, as a superuser.</summary>
public sealed class Postgres : Database
{
    private static readonly string Server = Environment.GetEnvironmentVariable("POSTGRES_CONNECTION");

    private readonly string _name = $"columns_{Guid.NewGuid():N}";

    public Postgres()
    {
        Assert.SkipWhen(string.IsNullOrEmpty(Server), "POSTGRES_CONNECTION is not set. .ci/postgres starts a server.");
        Run($"CREATE SCHEMA {_name}");
    }

    private string ConnectionString => $"{Server};Search Path={_name}";

    // Retrying buffers every result and refuses plain transactions, so it is the stricter setting.
    public override DbContextOptionsBuilder<T> Use<T>(DbContextOptionsBuilder<T> options) =>
        options.UseNpgsql(ConnectionString, npgsql => npgsql.EnableRetryOnFailure());

    public override bool FilesContain(byte[] bytes)
    {
        Run("CHECKPOINT");
        return Run(
            """
            SELECT 1
            FROM (SELECT 'base/' || oid FROM pg_database WHERE datname = current_database()
                UNION SELECT 'pg_wal') d(path), pg_ls_dir(path) name
            WHERE name <> 'archive_status' AND name <> 'summaries'
                AND position(@p IN pg_read_binary_file(path || '/' || name, 0, 100000000, true)) > 0
            """,
            bytes) is not null;
    }

    protected override DbConnection Connect() => new NpgsqlConnection(ConnectionString);

    protected override void Drop()
    {
        Run($"DROP SCHEMA {_name} CASCADE");
        using var connection = new NpgsqlConnection(ConnectionString);
        NpgsqlConnection.ClearPool(connection);
    }
}
