using System.Security.Cryptography;
using Microsoft.EntityFrameworkCore.Metadata;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public abstract class TenantTests(Database database) : SaasTest(database)
{
    [Fact]
    public void SixtyTenantsShareOneModelAndOneCompiledQuery()
    {
        Func<Saas, string, string> compiled =
            EF.CompileQuery((Saas db, string email) => db.Members.Single(m => m.Email == email).Note);
        HashSet<IModel> models = [];
        for (int tenant = 1; tenant <= 60; tenant++)
        {
            Add(tenant, tenant);
            (KeyRing ring, LookupKey lookup) = Tenants.Of(tenant);
            using var db =
                new Saas(Database.Use(new DbContextOptionsBuilder<Saas>()).UseEncryption(ring, lookup).Options);
            db.Tenant = tenant;
            models.Add(db.Model);
            Assert.Equal($"{tenant}", compiled(db, $"{tenant}"));
            Assert.Equal(lookup.Digest("email", $"{tenant}"), Stored("EmailLookup", tenant));
        }

        Assert.Single(models);
    }

    [Fact]
    public void TheNextOperationOfAPooledContextUsesANewRing()
    {
        Add(1, 1);
        using Saas db = Open(1);
        Member member = db.Members.Single();
        Tenants.Change(1, keys => [TenantKeys.NewKey(), .. keys]);
        member.Note = "new";
        db.SaveChanges();
        db.Members.ExecuteUpdate(s => s.SetProperty(m => m.Email, "new"));

        Tenants.Change(1, keys => [keys[0]]);
        Assert.Equal("new", db.Members.AsNoTracking().Single(m => m.Email == "new").Note);
    }

    [Fact]
    public void TwoContextsReadInTurnOnOneThread()
    {
        Add(1, 1, 2, 3);
        Add(2, 4, 5, 6);
        using Saas one = Open(1), two = Open(2);
        Assert.Equal(
            ["1 4", "2 5", "3 6"],
            one.Members.OrderBy(m => m.Id).AsEnumerable()
                .Zip(two.Members.OrderBy(m => m.Id).Select(m => m.Email), (a, b) => $"{a.Note} {b}"));
    }

    [Fact]
    public void AQueryKeepsTheKeysThatItStartedWith()
    {
        Add(1, 1, 2, 3);
        using Saas db = Open(1);
        foreach (Member member in db.Members.AsNoTracking())
        {
            Tenants.Change(1, _ => [TenantKeys.NewKey()]);
            Assert.Equal($"{member.Id}", member.Email);
        }

        Assert.Throws<CryptographicException>(() => db.Members.ToList());
    }

    [Fact]
    public void KeysAreAskedForOnceByWhatNeedsThem()
    {
        Assert.Equal(1, TimesAsked(() => Add(1, [.. Enumerable.Range(1, 50)])));
        using Saas db = Open(1);
        Assert.Equal(1, TimesAsked(() => Assert.Equal(49, db.Members.Where(m => m.Email != "1").ToList().Count)));
        Assert.Equal(1, TimesAsked(() => db.Members.VerifyEncryptionAsync(7, Token).GetAwaiter().GetResult()));

        // So the rows of a tenant whose keys are gone can still be counted and deleted.
        Assert.Equal(0, TimesAsked(() => Assert.Equal(50, db.Members.Select(m => m.Id).ToList().Count)));
        Assert.Equal(0, TimesAsked(() => db.Remove(db.Members.Local.First()).Context.SaveChanges()));
        Assert.Equal(0, TimesAsked(() => db.Members.ExecuteDelete()));
    }

    [Fact]
    public void AnotherTenantsRowNamesThePropertyAndTheKey()
    {
        Add(1, 123456789);
        using Saas db = Open(2);
        string fault = Assert.Throws<CryptographicException>(
            () => db.Members.IgnoreQueryFilters().Select(m => m.Email).ToList()).ToString();
        Assert.Matches($"Member.Email .*{Tenants.Of(1).Ring.KeyIds[0]}", fault);
        Assert.DoesNotContain("123456789", fault, StringComparison.Ordinal);
    }

    [Fact]
    public async Task AKeyThatTheFunctionLeavesOutIsNamed()
    {
        Add(0, 1);
        Saas With(KeyRing ring) =>
            new(Database.Use(new DbContextOptionsBuilder<Saas>()).UseEncryption(_ => (ring, null)).Options);
        using Saas noRing = With(null), noLookup = With(Tenants.Of(0).Ring);
        Assert.Matches(
            "^Member.Email .*key ring",
            Assert.Throws<InvalidOperationException>(() => noRing.Members.ToList()).Message);
        Assert.Matches(
            "^Member.Email .*LookupKey",
            Assert.Throws<InvalidOperationException>(() => noLookup.Members.Any(m => m.Email == "1")).Message);
        Assert.Throws<InvalidOperationException>(() => noLookup.Add(new Member { Email = "2" }).Context.SaveChanges());
        await Assert.ThrowsAsync<InvalidOperationException>(() => noLookup.VerifyEncryptionAsync(9, Token));
    }

    [Fact]
    public async Task AQueryNamesTheRowsOfATableThatTenantsShare()
    {
        Add(1, 1, 3, 5);
        Add(2, 2, 4);
        Tenants.Change(1, keys => [TenantKeys.NewKey(), .. keys]);
        IReadOnlyList<string> ids = Tenants.Of(1).Ring.KeyIds;
        using Saas db = Open(1);

        Assert.Equal(2, await db.Members.Where(m => m.Email == "3").ResealAsync(1, Token));
        Assert.Equal(
            new Dictionary<string, long> { [ids[0]] = 2, [ids[1]] = 4 }, await db.Members.CountBoxesAsync(Token));
        Assert.Equal(4, await db.Members.IgnoreQueryFilters().Where(m => m.Tenant == 1).ResealAsync(1, Token));
        Assert.Equal(4, (await db.CountBoxesAsync(Token))[Tenants.Of(2).Ring.KeyIds[0]]);

        Database.Run("""UPDATE "Members" SET "EmailLookup" = NULL""");
        Assert.Equal(3, await db.Members.RebuildLookupsAsync(2, Token));
        Assert.True((await db.Members.VerifyEncryptionAsync(2, Token)).IsSound);
        Assert.Null(Stored("EmailLookup", 2));
        Assert.Equal([2, 2], (await db.VerifyEncryptionAsync(2, Token)).Properties.Select(p => p.UnreadableBoxes));
    }
}
