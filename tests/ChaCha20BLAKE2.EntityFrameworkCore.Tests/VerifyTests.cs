using System.Security.Cryptography;
using ChaCha20BLAKE2.EntityFrameworkCore.Tests.Differential;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public abstract class VerifyTests(Database database) : ShopTest(database)
{
    [Fact]
    public async Task AReportCountsEachFaultAndGivesTheFirstRowButNoValue()
    {
        Assert.Equal(21, (await Db.VerifyEncryptionAsync(1, Token)).Properties.Sum(p => p.IsSound ? p.Boxes : -1));

        // As a bulk copy leaves them: a new value beside the old digest, and one with none.
        Database.Run("""UPDATE "Customers" SET "Email" = @p WHERE "Id" = 2""", Keys.Old.For("email").Seal("secret"u8));
        Database.Run("""UPDATE "Customers" SET "Email" = @p WHERE "Id" = 3""", Keys.Old.For("email").Seal("cy"u8));
        Database.Run("""UPDATE "Customers" SET "Tier" = NULL WHERE "Id" = 1""");
        Database.Run("""UPDATE "Visits" SET "Finding" = @p WHERE "Day" = 1""", Keys.New.For("finding").Seal([1]));
        byte[] digest = Stored("EmailLookup", "Bob");

        EncryptionReport report = await Db.VerifyEncryptionAsync(2, Token);
        Assert.False(report.IsSound);
        Assert.Equal(
            [
                ("Customer.Email", 3, 0, 1, 1, "2"), ("Customer.Tier", 1, 0, 0, 1, "1"),
                ("Visit.Finding", 2L, 1L, 0L, 0L, "north, 1"),
            ],
            report.Properties.Where(p => !p.IsSound)
                .Select(p => (p.Name, p.Boxes, p.UnreadableBoxes, p.MissingDigests, p.StaleDigests, p.FirstRow)));
        Assert.Matches($@"Visit.Finding: .*\(north, 1\).*{Keys.NewId}", report.ToString());
        Assert.DoesNotContain("secret", report.ToString(), StringComparison.Ordinal);
        Assert.Equal(digest, Stored("EmailLookup", "Bob"));

        byte[] box = Stored("Email", "Bob");
        Assert.Equal(3, await Db.RebuildLookupsAsync(2, Token));
        Assert.Equal(box, Stored("Email", "Bob"));
        Assert.Equal("Bob Cy", Names(Db.Customers.Where(c => c.Email == "secret" || c.Email == "cy")));
        Assert.True((await Db.Customers.VerifyEncryptionAsync(2, Token)).IsSound);
    }

    [Fact]
    public async Task AnotherLookupKeyIsFoundAndMovedTo()
    {
        using var other = LookupKey.Parse(Keys.NewHex);
        using var db = new Shop(Options(Keys.Old).UseEncryption(Keys.Old, other).Options);
        Assert.False(db.Patients.Any(p => p.Number == "111"));
        Assert.Equal(10, (await db.VerifyEncryptionAsync(500, Token)).Properties.Sum(p => p.StaleDigests));

        Assert.Equal(10, await db.RebuildLookupsAsync(500, Token));
        Assert.Equal(0, await db.RebuildLookupsAsync(500, Token));
        Assert.Equal(Dee, db.Patients.Single(p => p.Number == "111").Id);
        Assert.True((await db.VerifyEncryptionAsync(500, Token)).IsSound);
    }

    [Theory, InlineData(1), InlineData(500)]
    public async Task DigestsThatWereSwappedGetPastTheUniqueIndex(int batchSize)
    {
        byte[] ann = Stored("Email"), bob = Stored("Email", "Bob");
        Database.Run("""UPDATE "Customers" SET "Email" = @p WHERE "Id" = 1""", bob);
        Database.Run("""UPDATE "Customers" SET "Email" = @p WHERE "Id" = 2""", ann);
        Assert.Equal(2, await Db.RebuildLookupsAsync(batchSize, Token));
        Assert.Equal("Bob", Names(Db.Customers.Where(c => c.Email == "ann@example.org")));
    }

    [Fact]
    public async Task ADuplicateIsNamedAndHoldsUpNoOther()
    {
        Database.Run("""UPDATE "Customers" SET "Email" = @p WHERE "Id" = 2""", Stored("Email"));
        Database.Run("""UPDATE "Customers" SET "Email" = @p WHERE "Id" = 3""", Keys.Old.For("email").Seal("cy"u8));
        Exception fault = await Assert.ThrowsAsync<InvalidOperationException>(() => Db.RebuildLookupsAsync(9, Token));
        Assert.Matches(@"1 digests.* refused 1.*Customer.Email in the row \(2\)", fault.Message);
        Assert.Equal("Cy", Names(Db.Customers.Where(c => c.Email == "cy" || c.Email == "bob@example.org")));
    }

    [Fact]
    public async Task ABoxThatDoesNotOpenKeepsItsDigest()
    {
        Exception fault = await Assert.ThrowsAsync<CryptographicException>(
            () => Open(Keys.New).RebuildLookupsAsync(9, Token));
        Assert.Matches($"0 digests, but 10 .*{Keys.OldId}", fault.Message);
        Assert.True((await Db.VerifyEncryptionAsync(9, Token)).IsSound);
    }

    [Fact]
    public async Task AQueryCoversItsRowsAndWhatTheyOwn()
    {
        using var firm = new EncryptedFirm(
            Database.Use(new DbContextOptionsBuilder<EncryptedFirm>()).UseEncryption(Keys.Old, Keys.Lookup).Options);
        Database.CreateTables(firm);
        firm.Fill();

        // Ann's ten, her street and her phone, but not her items. Cy's six as a person, and two as an employee.
        Assert.Equal(12, await Count(firm.People.Where(p => p.Email == "zq-ann").Include(p => p.Items)));
        Assert.Equal(8, await Count(firm.People.Where(p => p.Name == "Cy")));
        Assert.Equal(8, await Count(firm.Staff.OrderBy(e => e.Id).Take(1)));
        Assert.Equal(8, await Count(firm.Staff.Select(e => e.Boss)));
        Assert.Equal(3, await Count(firm.Items.FromSql($"""SELECT * FROM "Items" WHERE "Id" = {1}""")));
        Assert.Equal(1, await Count(Db.Visits.Where(v => v.Clinic == "north")));

        await Assert.ThrowsAsync<InvalidOperationException>(() => Count(firm.People.Select(p => p.Name)));
        await Assert.ThrowsAsync<InvalidOperationException>(() => Count(firm.People.Select(p => p.Home)));
        await Assert.ThrowsAsync<InvalidOperationException>(() => Count(new List<Person>().AsQueryable()));
    }

    private static async Task<long> Count<T>(IQueryable<T> query)
        where T : class
    {
        long counted = (await query.CountBoxesAsync(Token))[Keys.OldId];
        Assert.Equal(counted, (await query.VerifyEncryptionAsync(1, Token)).Properties.Sum(p => p.Boxes));
        return counted;
    }
}
