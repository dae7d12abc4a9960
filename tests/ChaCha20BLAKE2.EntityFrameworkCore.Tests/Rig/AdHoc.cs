using Microsoft.EntityFrameworkCore.Infrastructure;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

/// <summary>A context whose model a test gives. It has a cache key of its own, as a service with tenants has.</summary>
internal sealed class AdHoc(DbContextOptions options, Action<ModelBuilder> build) : DbContext(options)
{
    private Action<ModelBuilder> Build => build;

    public static AdHoc Open(Database database, Action<ModelBuilder> build, KeyRing ring = null) =>
        new(Options(database).UseEncryption(ring ?? Keys.Old, Keys.Lookup).Options, build);

    public static DbContextOptionsBuilder<AdHoc> Options(Database database) =>
        WithOwnModel(database.Use(new DbContextOptionsBuilder<AdHoc>()));

    public static DbContextOptionsBuilder<AdHoc> WithOwnModel(DbContextOptionsBuilder<AdHoc> options) =>
        options.ReplaceService<IModelCacheKeyFactory, ModelForEachBuild>();

    protected override void OnModelCreating(ModelBuilder modelBuilder) => build(modelBuilder);

    private sealed class ModelForEachBuild : IModelCacheKeyFactory
    {
        public object Create(DbContext context, bool designTime) => (((AdHoc)context).Build, designTime);
    }
}

public class Note
{
    public int Id { get; set; }

    public string? Text { get; set; }

    public byte[]? Picture { get; set; }
}
