using Microsoft.EntityFrameworkCore.Infrastructure;
using Microsoft.EntityFrameworkCore.Metadata;
using Microsoft.EntityFrameworkCore.Metadata.Builders;
using Microsoft.EntityFrameworkCore.Metadata.Conventions;
using Microsoft.EntityFrameworkCore.Query;
using Microsoft.EntityFrameworkCore.Storage.ValueConversion;
using Microsoft.Extensions.Logging;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public sealed class ModelTests : IDisposable
{
    private readonly Sqlite _database = new();

    public void Dispose() => _database.Dispose();

    [Fact]
    public void AModelThatWouldFailSilentlyIsRefused()
    {
        Refused("no key", note => note.HasAlternateKey(n => n.Text));
        Refused("HasLookup gives it an index", note => note.HasIndex(n => n.Text));
        Refused("concurrency token", note => note.Property(n => n.Text).IsConcurrencyToken());
        Refused("default", note => note.Property(n => n.Text).HasDefaultValue("x"));
        Refused("default", note => note.Property(n => n.Text).HasDefaultValueSql("'x'"));
        Refused("computed", note => note.Property(n => n.Text).HasComputedColumnSql("'x'"));
        Refused("HasData", note => note.HasData(new Note { Id = 1, Text = "x" }));
        Refused("neither a string nor a byte array", note => note.Property(n => n.Text).HasConversion<int>());
        Refused("shares its column", note =>
        {
            note.Property(n => n.Text).HasColumnName("Both");
            note.Property<byte[]>("Other").HasColumnName("Both");
        });
        Refused("primary key of", note => note.HasNoKey().Property(n => n.Text).IsEncrypted("p", bindToRow: true));
        Refused("primary key of", note =>
        {
            note.Property<DateTime>("At");
            note.HasKey("At");
            note.Property(n => n.Text).IsEncrypted("p", bindToRow: true);
        });
        Refused("same table", note =>
            note.SplitToTable("Other", other => other.Property(n => n.Text)).Property(n => n.Text).HasLookup());
        Refused("without a primary key", note => note.HasNoKey());
        Refused("TextLookup .*concurrency token", note =>
        {
            note.Property(n => n.Text).HasLookup();
            note.Property<byte[]>("TextLookup").IsConcurrencyToken();
        });
        Refused("TextLookup .*no key", note =>
        {
            note.Property(n => n.Text).HasLookup();
            note.HasKey("TextLookup");
        });
        Refused("needs the name TextLookup", note =>
        {
            note.Property<int>("TextLookup");
            note.Property(n => n.Text).HasLookup();
        });

        void Refused(string cause, Action<EntityTypeBuilder<Note>> configure) =>
            Assert.Matches($"Note.Text .*{cause}", FaultOf(AdHoc.Open(_database, model =>
            {
                Encrypt(model);
                configure(model.Entity<Note>());
            })));
    }

    [Fact]
    public void AColumnTypeMustBeBinary()
    {
        using AdHoc binary = AdHoc.Open(_database, model => Encrypt(model).HasColumnType("BLOB"));
        Database.CreateTables(binary);
        Assert.Matches(
            @"Note.Text .*varchar\(9\)",
            FaultOf(AdHoc.Open(_database, model => Encrypt(model).HasColumnType("varchar(9)"))));
    }

    [Fact]
    public void ALookupIsNotSavedByAStoredProcedure() => Assert.Matches(
        "Note.Text .*stored procedure",
        FaultOf(AdHoc.Open(_database, model =>
        {
            Encrypt(model).HasLookup();
            model.Entity<Note>().InsertUsingStoredProcedure(insert => insert.HasResultColumn("Id")
                .HasParameter("Text").HasParameter("TextLookup").HasParameter("Picture"));
        })));

    [Fact]
    public void ALaterConventionCannotTakeTheEncryptionAway() => Assert.Matches(
        "Note.Text .*convention",
        FaultOf(new Trimming(_database.Use(new DbContextOptionsBuilder<Trimming>()).UseEncryption(Keys.Old).Options)));

    [Fact]
    public void APropertyInsideAJsonColumnIsRefused() => Assert.Matches(
        "Street .*JSON",
        FaultOf(AdHoc.Open(_database, model => model.Entity<Patient>().Ignore(p => p.Visits)
            .OwnsOne(p => p.Home).ToJson().Property(a => a.Street).IsEncrypted("p"))));

    [Fact]
    public void MissingOrMisplacedOptionsAreNamed()
    {
        DbContextOptionsBuilder<AdHoc> Options() => AdHoc.Options(_database);
        Assert.Matches("Note.Text .*UseEncryption", FaultOf(new AdHoc(Options().Options, model => Encrypt(model))));
        Assert.Matches(
            "IsEncrypted on Note.Text before",
            FaultOf(AdHoc.Open(_database, model => model.Entity<Note>().Property(n => n.Text).HasLookup())));
        Assert.Contains("after choosing", FaultOf(() => new DbContextOptionsBuilder().UseEncryption(Keys.Old)));
    }

    [Fact]
    public void OptionsThatWouldBypassTheKeysOrTheChecksAreRefused()
    {
        using AdHoc other = AdHoc.Open(_database, model => Encrypt(model));
        DbContextOptionsBuilder<AdHoc> Options() => AdHoc.Options(_database).UseEncryption(Keys.New);
        AdHoc Borrowing() => new(Options().UseModel(other.Model).Options, null);
        Assert.Contains("UseModel", FaultOf(() => Borrowing().Set<Note>().Any()));
        Assert.Contains("UseModel", FaultOf(() => Borrowing().Add(new Note()).Context.SaveChanges()));
        Assert.Contains("ReplaceService", FaultOf(() => new AdHoc(
            Options().ReplaceService<IQueryTranslationPostprocessorFactory, IQueryTranslationPostprocessorFactory>()
                .Options,
            null).Model));
    }

    [Fact]
    public void AMaximumLengthLeavesRoomForTheBox()
    {
        using AdHoc db = AdHoc.Open(_database, model => Encrypt(model).HasMaxLength(10));
        Database.CreateTables(db);
        db.Add(new Note { Text = new string('€', 10) });
        db.SaveChanges();
        Assert.Equal(91L, _database.Run("SELECT length(Text) FROM Note"));
        Assert.Equal(91, db.Model.FindEntityType(typeof(Note)).FindProperty("Text").GetMaxLength());
    }

    [Fact]
    public void MigrationsSeeNothingOfThePackage()
    {
        using Shop db = OpenShop(Keys.Old);

        // Annotations are what a migration's snapshot records of a package.
        IModel model = db.GetService<IDesignTimeModel>().Model;
        Assert.DoesNotContain("ChaCha20BLAKE2:", model.ToDebugString(MetadataDebugStringOptions.LongDefault));
        Assert.Contains("CREATE UNIQUE INDEX \"IX_Customers_EmailLookup\"", db.Database.GenerateCreateScript());
    }

    [Fact]
    public void ALibraryThatCallsTheConverterItselfIsRefused()
    {
        using AdHoc db = AdHoc.Open(_database, model => Encrypt(model));
        ValueConverter converter = db.Model.FindEntityType(typeof(Note)).FindProperty("Text").GetValueConverter();
        Assert.Matches("^Note.Text .*key ring", FaultOf(() => converter.ConvertToProvider("x")));
        Assert.Matches("^Note.Text .*key ring", FaultOf(() => converter.ConvertFromProvider(new byte[62])));
    }

    [Fact]
    public void ACollationBesideALookupIsWarnedOf()
    {
        const string Advice = "Note.Text .*NOCASE.*normalize";
        Assert.Matches(Advice, Warnings(model => Encrypt(model).HasLookup().UseCollation("NOCASE")));
        Assert.Matches(Advice, Warnings(model => Encrypt(model.UseCollation("NOCASE")).HasLookup()));
        Assert.Empty(Warnings(model => Encrypt(model.UseCollation("NOCASE")).HasLookup(false, text => text.ToLower())));
    }

    [Fact]
    public void TwoBoundColumnsWithOnePurposeAreWarnedOf()
    {
        string With(string purpose) => Warnings(model =>
        {
            Encrypt(model).IsEncrypted("text", bindToRow: true);
            model.Entity<Member>().Property(m => m.Note).IsEncrypted(purpose, bindToRow: true);
        });
        Assert.Matches("Member.Note and Note.Text .*one purpose", With("text"));
        Assert.Empty(With("note"));
    }

    [Fact]
    public void AStoredDatabaseOfVersion1StillOpens()
    {
        _database.Run(File.ReadAllText(Path.Join(AppContext.BaseDirectory, "Fixtures", "columns-v1.sql")));
        using Shop db = OpenShop(Keys.NewThenOld);
        Customer ann =
            db.Customers.Include(c => c.Orders).Single(c => c.Email == "ann@example.org" && c.Tier == Tier.Gold);
        Patient dee = db.Patients.Include(p => p.Visits).Single(p => p.Number == "111");
        Assert.Equal(
            ["Ann@Example.org", "Likes café 🔑", "a", "b", "Elm", "Oak", "4111", "East", "Well"],
            [
                ann.Email, ann.Note, .. ann.Tags, ann.Home.Street, ann.Work.Street,
                ann.Orders.Single(o => o.Gift == "Book").Card.Number, dee.Home.Street, dee.Visits[0].Finding,
            ]);
        Assert.Equal([1, 2, 3], ann.Scan);
        Assert.Equal(new(1980, 2, 29), dee.Born);
    }

    private static PropertyBuilder<string> Encrypt(ModelBuilder model) =>
        model.Entity<Note>().Property(n => n.Text).IsEncrypted("text");

    private static string FaultOf(Func<object> action) => Assert.Throws<InvalidOperationException>(action).Message;

    private static string FaultOf(DbContext context)
    {
        using (context)
        {
            return FaultOf(() => context.Model);
        }
    }

    private string Warnings(Action<ModelBuilder> build)
    {
        List<string> log = [];
        using var db =
            new AdHoc(AdHoc.Options(_database).UseEncryption(Keys.Old).LogTo(log.Add, LogLevel.Warning).Options, build);
        Assert.NotNull(db.Model);
        return string.Concat(log);
    }

    private Shop OpenShop(KeyRing ring) =>
        new(_database.Use(new DbContextOptionsBuilder<Shop>()).UseEncryption(ring, Keys.Lookup).Options);

    private sealed class Trimming(DbContextOptions options) : DbContext(options), IModelFinalizingConvention
    {
        public void ProcessModelFinalizing(
            IConventionModelBuilder modelBuilder, IConventionContext<IConventionModelBuilder> context) =>
            modelBuilder.Metadata.FindEntityType(typeof(Note)).FindProperty("Text")
                .SetValueConverter(new ValueConverter<string, string>(text => text.Trim(), text => text));

        protected override void ConfigureConventions(ModelConfigurationBuilder configurationBuilder) =>
            configurationBuilder.Conventions.Add(_ => this);

        protected override void OnModelCreating(ModelBuilder modelBuilder) => Encrypt(modelBuilder);
    }
}
