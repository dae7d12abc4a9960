using System.Collections.Immutable;
using Microsoft.EntityFrameworkCore.Diagnostics;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public abstract class LookupTests(Database database) : ShopTest(database)
{
    [Fact]
    public void EqualityUsesTheDigestInEveryForm()
    {
        string email = "ANN@example.org";
        Shop shared = Db;
        Assert.Contains("\"EmailLookup\" = @", Db.Customers.Where(c => c.Email == email).ToQueryString());
        Assert.All(
            [
                Db.Customers.Where(c => c.Email == email),
                Db.Customers.Where(c => "ann@EXAMPLE.org" == c.Email),
                Db.Customers.Where(c => c.Email.Equals(email)),
                Db.Customers.Where(c => string.Equals(email, c.Email)),
                Db.Customers.Where(c => Equals(c.Email, email)),
                Db.Customers.Where(c => EF.Property<string>(c, "Email") == EF.Constant(email)),
                WithEmail(Db.Customers, email),
                Db.Customers.OrderBy(c => c.Id).Take(2).Where(c => c.Email == email),
                Db.Customers.Select(c => new { c, Address = c.Email }).Where(x => x.Address == email).Select(x => x.c),
                Db.Customers.Distinct().Where(c => c.Email == email),
                shared.Customers.Union(shared.Customers.Where(c => c.Id > 1)).Where(c => c.Email == email),
                Db.Orders.Where(o => o.Customer.Email == email).Select(o => o.Customer).Distinct(),
                Db.Customers.Where(c => c.Orders.Any(o => o.Customer.Email == email)),
                Db.Customers.Where(c => c.Scan == new byte[] { 1, 2, 3 }),
                Db.Customers.Where(c => c.Scan.SequenceEqual(new byte[] { 1, 2, 3 })),
                Db.Customers.Where(c => c.Tier == Tier.Gold),
                Db.Customers.Where(c => c.Tier.Value == Tier.Gold),
                Db.Customers.Where(c => c.Home.Street == "Elm" && c.Work.Street == "Oak" && c.Work.Street != "Elm"),
            ],
            query => Assert.Equal("Ann", Names(query)));
    }

    [Fact]
    public void ACachedQueryFollowsItsValuesAndNull()
    {
        Assert.Equal(
            ["Ann | Bob Cy", "Bob | Ann Cy", "Cy | Ann Bob", " | Ann Bob Cy"],
            ((string[])["ann@example.org", "bob@example.org", null, ""]).Select(email =>
                $"{Names(Db.Customers.Where(c => c.Email == email))} | "
                + $"{Names(Db.Customers.Where(c => c.Email != email))}"));
        Assert.Equal(
            ["Ann", "Bob", "Cy"],
            ((Tier?[])[Tier.Gold, Tier.Basic, null]).Select(tier => Names(Db.Customers.Where(c => c.Tier == tier))));

        Func<Shop, string, string> compiled =
            EF.CompileQuery((Shop db, string email) => db.Customers.Single(c => c.Email == email).Name);
        Assert.Equal(["Ann", "Bob"], [compiled(Db, "ann@example.org"), compiled(Db, "BOB@example.org")]);
    }

    [Fact]
    public void ACompiledQueryComputesWithItsSecretParameterHere()
    {
        Func<Shop, string[], int> count = EF.CompileQuery((Shop db, string[] list) =>
            db.Customers.Count(c => !list.Any() || list.Contains(c.Email)));
        Assert.Equal([3, 1], [count(Db, []), count(Db, ["bob@example.org"])]);

        Func<Shop, string, int> parsed = EF.CompileQuery((Shop db, string text) =>
            db.Customers.Count(c => c.Tier == Enum.Parse<Tier>(text)));
        Assert.Equal(1, parsed(Db, "Gold"));
        string fault = Assert.Throws<InvalidOperationException>(() => parsed(Db, "Platinum")).ToString();
        Assert.Contains("Customer.Tier", fault, StringComparison.Ordinal);
        Assert.DoesNotContain("Platinum", fault, StringComparison.Ordinal);
    }

    [Fact]
    public void ContainsTakesAnyList()
    {
        string[] array = ["ANN@example.org", "bob@example.org", "nobody"];
        List<string> list = [.. array];
        HashSet<string> set = [.. array];
        ImmutableArray<string> fixedList = [.. array];
        IEnumerable<string> many = array.Concat(Enumerable.Range(0, 500).Select(i => $"{i}"));
        string first = array[0];
        string[] none = [], withNull = [first, null];
        Tier?[] tiers = [Tier.Gold, Tier.Basic];
        byte[][] scans = [[1, 2, 3], []];
        Assert.All(
            [
                Db.Customers.Where(c => array.Contains(c.Email)),
                Db.Customers.Where(c => list.Contains(c.Email)),
                Db.Customers.Where(c => set.Contains(c.Email)),
                Db.Customers.Where(c => fixedList.Contains(c.Email)),
                Db.Customers.Where(c => many.Contains(c.Email)),
                Db.Customers.Where(c => list.Any(email => email == c.Email)),
                Db.Customers.Where(c => new[] { first, "bob@example.org" }.Contains(c.Email)),
                Db.Customers.Where(c => new List<string> { "ann@example.org", "bob@example.org" }.Contains(c.Email)),
                Db.Customers.Where(c => tiers.Contains(c.Tier)),
                Db.Customers.Where(c => scans.Contains(c.Scan)),
            ],
            query => Assert.Equal("Ann Bob", Names(query)));
        Assert.Equal("Cy", Names(Db.Customers.Where(c => !list.Contains(c.Email))));
        Assert.Equal("", Names(Db.Customers.Where(c => none.Contains(c.Email))));
        Assert.Equal("Ann Cy", Names(Db.Customers.Where(c => withNull.Contains(c.Email))));
    }

    [Fact]
    public void AColumnMayBeAskedWhetherItContainsAValue()
    {
        IQueryable<string> emails = Db.Customers.Select(c => c.Email);
        Assert.Equal([true, false, true], ((string[])["ANN@example.org", "nobody", null]).Select(emails.Contains));
        Assert.Equal("Ann", Names(Db.Customers.Where(c => c.Orders.Select(o => o.Customer.Tier).Contains(Tier.Gold))));
    }

    [Fact]
    public void OneVariableMayServeSeveralColumns()
    {
        string text = "Oak", copy = text;
        string[] texts = ["Oak", "Bob"], copies = texts;
        Assert.Equal("Ann", Names(Db.Customers.Where(c =>
            c.Name != copy && c.Home.Street != text && c.Work.Street == text && (c.Id < 0 || c.Work.Street == text))));
        Assert.Equal("Ann Bob", Names(Db.Customers.Where(c =>
            copies.Contains(c.Name) || texts.Contains(c.Home.Street) || texts.Contains(c.Work.Street))));
        Refused("Customer.Email", "second variable", () => Db.Customers.Where(c => c.Name == text || c.Email == text));
    }

    [Fact]
    public void AUniqueIndexHoldsWhileTheKeysChange() => Assert.All(
        [Keys.Old, Keys.OldThenNew, Keys.NewThenOld, Keys.New],
        ring => Assert.Throws<DbUpdateException>(
            () => Change(db => db.Add(new Customer { Email = "ANN@example.org" }), ring)));

    [Fact]
    public void OneSaveMayHandAUniqueValueOn()
    {
        Change(db =>
        {
            Customer[] all = [.. db.Customers.OrderBy(c => c.Name)];
            all[2].Email = all[0].Email;
            all[0].Email = all[1].Email;
            all[1].Email = null;
        });
        Assert.Equal("Ann", Names(Db.Customers.Where(c => c.Email == "bob@example.org")));
        Assert.Equal("Cy", Names(Db.Customers.Where(c => c.Email == "ann@example.org")));
        Assert.Null(Stored("EmailLookup", "Bob"));
    }

    [Fact]
    public void ADigestIsWrittenExactlyWhenItsBoxIs()
    {
        // A detached entity knows no digest.
        Change(db => db.Update(new Customer { Id = 3, Name = "Cy", Email = "cy" }));
        Change(db => db.Update(new Customer { Id = 3, Name = "Cy" }).Property(c => c.Email).IsModified = false);
        Change(db => db.Entry(db.Customers.Find(3)).Property("EmailLookup").CurrentValue = new byte[32]);
        Assert.Equal("Cy", Names(Db.Customers.Where(c => c.Email == "cy")));

        // The digest looks unchanged to this context, but another has changed it meanwhile.
        Change(db =>
        {
            db.Customers.Find(3).Email = "CY";
            Change(other => other.Customers.Find(3).Email = "other");
        });
        Assert.Equal("CY", Db.Customers.Single(c => c.Email == "cy").Email);

        Change(db => db.Customers.Find(1).Home = new() { Street = "Ash" });
        Assert.Equal("Ann", Names(Db.Customers.Where(c => c.Home.Street == "Ash")));
        Change(db => db.Customers.Find(1).Home = new() { Street = "Ash", Floor = 1 });
        Assert.Equal("Ann", Names(Db.Customers.Where(c => c.Home.Street == "Ash")));
        Change(db => db.Customers.Find(1).Home = null);
        Assert.Equal([null, null], [Stored("Home_Street"), Stored("Home_StreetLookup")]);
    }

    [Fact]
    public void ReplacingAnOwnedEntityKeepsAnothersChangeToAnEqualValue()
    {
        Change(db =>
        {
            Customer ann = db.Customers.Find(1);
            Change(other => other.Customers.Find(1).Home.Street = "Ash");
            ann.Home = new() { Street = ann.Home.Street, Floor = 3 };
            ann.Work = new() { Street = ann.Work.Street };
        });
        Customer saved = Db.Customers.Single(c => c.Home.Street == "Ash");
        Assert.Equal(("Ash", 3, "Oak"), (saved.Home.Street, saved.Home.Floor, saved.Work.Street));
    }

    [Fact]
    public void TheLastSelectComparesNoAddresses()
    {
        List<string> tags = ["a", "b"];
        Refused("Customer.Tags", "compare", () => Db.Customers.Select(c => new { Same = c.Tags.Equals(tags) }));
        Assert.Equal("111", Db.Patients.OrderBy(p => p.Id).Select(p => p.Number).ElementAt(0));
    }

    [Fact]
    public void AValueThatAnInterceptorSetsGetsItsDigest()
    {
        Shop db = Open(Keys.Old, new Anonymizer());
        db.Add(new Customer { Name = "Flo", Email = "flo" });
        db.SaveChanges();
        Assert.Equal("Flo", Names(Db.Customers.Where(c => c.Email == "anonymous")));
    }

    [Fact]
    public void ExecuteUpdateKeepsBoxAndDigestRight()
    {
        foreach (string email in (string[])["One", "Two", null, "Three"])
        {
            Db.Customers.Where(c => c.Id == 1)
                .ExecuteUpdate(s => s.SetProperty(c => c.Email, email).SetProperty(c => c.Note, c => email));
            Customer ann = Db.Customers.Single(c => c.Email == email && c.Id == 1);
            Assert.Equal([email, email], [ann.Email, ann.Note]);
        }

        Assert.Equal(1, Db.Customers.Where(c => c.Email == "THREE").OrderBy(c => c.Id).Take(1).ExecuteUpdate(s => s
            .SetProperty(c => c.Tier, Tier.Basic).SetProperty(c => c.Home.Street, c => "Fir")
                .SetProperty(c => c.Scan, [9])));
        Assert.Equal("Ann", Names(Db.Customers.Where(c => c.Tier == Tier.Basic && c.Home.Street == "Fir")));
        Assert.Equal([9], Db.Customers.Single(c => c.Scan == new byte[] { 9 }).Scan);
        Assert.Equal(1, Db.Customers.Where(c => c.Email == "bob@example.org").ExecuteDelete());

        Db.Orders.ExecuteUpdate(s => s.SetProperty(o => o.Card, new Card("5500")));
        Assert.Equal(["5500", "5500"], Db.Orders.Select(o => o.Card.Number));
    }

    private static IQueryable<T> WithEmail<T>(IQueryable<T> rows, string email)
        where T : IHasEmail => rows.Where(row => row.Email == email);

    private sealed class Anonymizer : SaveChangesInterceptor
    {
        public override InterceptionResult<int> SavingChanges(
            DbContextEventData eventData, InterceptionResult<int> result)
        {
            eventData.Context.ChangeTracker.Entries<Customer>().Single().Entity.Email = "anonymous";
            return result;
        }
    }
}
