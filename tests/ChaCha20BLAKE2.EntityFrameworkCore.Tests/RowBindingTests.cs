using System.Security.Cryptography;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public abstract class RowBindingTests(Database database) : ShopTest(database)
{
    [Fact]
    public void TheAssociatedDataIsTheRowsKey()
    {
        byte[] number = (byte[])Database.Run("""SELECT "Number" FROM "Patients" ORDER BY "Id" """);
        byte[] finding = (byte[])Database.Run("""SELECT "Finding" FROM "Visits" ORDER BY "Day" """);
        Assert.Equal("111"u8, Keys.Old.For("number").Open(number, "$\0\0\00a0b0c0d-0000-0000-0000-00000000000d"u8));
        Assert.Equal(
            "Well"u8, Keys.Old.For("finding").Open(finding, [5, 0, 0, 0, .. "café"u8, 2, 0, 0, 0, .. "-7"u8]));
    }

    [Fact]
    public void BoundValuesAreReadAndChangedAsOthersAre()
    {
        Assert.All([Db.Patients, Db.Patients.AsNoTracking().AsSplitQuery()], patients =>
        {
            Patient dee = patients.Include(p => p.Visits).Single(p => p.Number == "111");
            Assert.Equal((new(1980, 2, 29), "East", "Well"), (dee.Born, dee.Home.Street, dee.Visits[0].Finding));
        });

        Shop db = Db;
        Patient stale = db.Patients.Find(Dee);
        Change(other =>
        {
            Patient dee = other.Patients.Find(Dee);
            dee.Number = "333";
            dee.Home.Street = "West";
            other.Patients.Find(Eve).Home = new() { Street = "West" };
        });
        db.Entry(stale).Reload();
        Assert.Equal("333", stale.Number);
        Assert.Equal(["West", "West"], Db.Patients.Select(p => p.Home.Street));
        Assert.Equal(Dee, Db.Patients.Single(p => p.Number == "333").Id);
    }

    [Fact]
    public void TheLastSelectFetchesTheKeyItself()
    {
        Assert.Equal(["111!", "222!"], Db.Patients.OrderBy(p => p.Id).Take(2).Select(p => p.Number + "!"));
        Assert.Equal(new(1980, 2, 29), Db.Patients.Where(p => p.Id == Dee).Select(p => p.Born).Single());
        Assert.Equal(
            [("Well", "111", new(1980, 2, 29)), ("Unknown", null, null)],
            Db.Visits.OrderBy(v => v.Day)
                .Select(v => ValueTuple.Create(v.Finding, v.Patient.Number, (DateOnly?)v.Patient.Born)));
    }

    [Fact]
    public async Task AValueCopiedToAnotherRowDoesNotOpen()
    {
        Database.Run("""UPDATE "Patients" SET "Number" = (SELECT "Number" FROM "Patients" ORDER BY "Id" LIMIT 1)""");
        Assert.Equal("111", Db.Patients.Find(Dee).Number);
        Assert.All<Func<object>>(
            [
                () => Db.Patients.Find(Eve),
                () => Db.Patients.AsNoTracking().ToList(),
                () => Db.Patients.Select(p => new { p.Number }).ToList(),
            ],
            read => Assert.Matches(
                "^Patient.Number .*only in the row", Assert.Throws<CryptographicException>(read).Message));

        // Resealing must not make the copy good.
        await Assert.ThrowsAsync<CryptographicException>(
            () => Open(Keys.NewThenOld).ResealAsync(cancellationToken: Token));
        Assert.Throws<CryptographicException>(() => Open(Keys.NewThenOld).Patients.Find(Eve));
    }

    [Fact]
    public void AShapeThatLosesTheKeyThrowsEvenWithNoRows()
    {
        Shop db = Db;
        IQueryable<Patient> none = db.Patients.Where(p => p.Id == Guid.Empty);
        Refused("Patient.Number", "bound", () => none.Select(p => p.Number).Concat(none.Select(p => p.Number)));
        Refused("Visit.Finding", "bound", () => none.Select(p => p.Visits.OrderBy(v => v.Day).First().Finding));
        Refused("Visit.Finding", "bound", () => none.Select(p => p.Visits.Select(v => v.Finding).ToList()));
        Refused(
            "Visit.Finding", "bound", () => none.Select(p => p.Visits.Select(v => v.Finding).ToList()).AsSplitQuery());
        Refused("Patient.Number", "bound", () => none.ExecuteUpdate(s => s.SetProperty(p => p.Number, "1")));
    }

    [Fact]
    public void ExecuteUpdateCannotChangeTheKeyThatAValueIsBoundTo()
    {
        Refused("Visit.Finding", "Visit.Day", () => Db.Visits.ExecuteUpdate(s => s.SetProperty(v => v.Day, 9)));
        Assert.Equal(["Well", "Unknown"], Db.Visits.OrderBy(v => v.Day).Select(v => v.Finding));
    }

    [Fact]
    public void ExecuteUpdateMayClearABoundValue()
    {
        Db.Patients.ExecuteUpdate(s => s.SetProperty(p => p.Number, (string)null));
        Assert.Equal([null, null], Db.Patients.Select(p => p.Number));
        Assert.False(Db.Patients.Any(p => p.Number == "111"));
    }
}
