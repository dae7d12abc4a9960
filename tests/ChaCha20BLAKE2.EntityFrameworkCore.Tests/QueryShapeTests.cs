namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public abstract class QueryShapeTests(Database database) : ShopTest(database)
{
    [Fact]
    public void ProjectionsOpenTheirValues()
    {
        IQueryable<Customer> all = Db.Customers.OrderBy(c => c.Name);
        Assert.Equal(["Ann@Example.org", "bob@example.org", null], all.Select(c => c.Email));
        Assert.Equal(
            [Tier.Gold, Tier.Basic], all.Select(c => new { c.Tier, c.Scan }).Take(2).ToList().Select(x => x.Tier));
        Assert.Equal(["Elm", null, null], all.Select(c => c.Home.Street));
        Assert.Equal(["Book", null, null], all.Select(c => c.Orders.OrderBy(o => o.Id).First().Gift));
        Assert.Equal(
            ["Book", "Pen"], all.Select(c => c.Orders.OrderBy(o => o.Id).Select(o => o.Gift).ToList()).First());
        Assert.Equal("4111", Db.Orders.OrderBy(o => o.Id).Select(o => o.Card.Number).First());
        Assert.Equal(6, all.Select(c => c.Email).Concat(all.Select(c => c.Email)).ToList().Count);
        Assert.Equal("", all.GroupBy(c => c.Name).Select(g => g.First()).ToList().Single(c => c.Name == "Bob").Note);
        Assert.Equal("Elm", Db.Customers.FromSql($"""SELECT * FROM "Customers" """).Single(c => c.Tier == Tier.Gold)
            .Home.Street);
    }

    [Fact]
    public void TheLastSelectMayComputeWithAString()
    {
        IQueryable<Customer> all = Db.Customers.OrderBy(c => c.Name);
        Assert.Equal("Ann <ANN@EXAMPLE.ORG>", all.Select(c => c.Name + " <" + c.Email.ToUpper() + ">").First());
        Assert.Equal(["Likes café 🔑", "", "none"], all.Select(c => c.Note ?? "none"));
        Assert.Equal([false, true, false], all.Select(c => c.Note == ""));
        Assert.Equal([true, false, false], all.Select(c => c.Email == "ann@example.org"));
        Assert.Equal(["Elm", "bob@example.org"], all.Take(2).Select(c => c.Id == 1 ? c.Home.Street : c.Email));
    }

    [Fact]
    public void TheLastSelectMayComputeWithAConvertedValue()
    {
        IQueryable<Customer> all = Db.Customers.OrderBy(c => c.Name);
        Assert.Equal([Tier.Gold, Tier.Basic, Tier.Gold], all.Select(c => c.Tier ?? Tier.Gold));
        Assert.Equal([1, 0, null], all.Select(c => (int?)c.Tier));
        Assert.Equal([true, false, false], all.Select(c => c.Tags != null && c.Tags.Contains("a")));

        List<string> tags = ["a", "b"];
        Refused("Customer.Tags", "HasLookup", () => all.Select(c => new { Same = tags == c.Tags }));
    }

    [Fact]
    public void TheLastSelectTestsForNullWithoutOpening() => Assert.Equal(
        [[true, true], [true, true], [false, false]],
        Open(Keys.New).Customers.OrderBy(c => c.Name).Select(c => new[] { c.Note != null, c.Tier.HasValue }));

    [Fact]
    public void ABoxDoesNotPassForTheTextOfAColumnThatStartsWithNull()
    {
        DbSet<Customer> all = Db.Customers;
        IQueryable<string> nulls = all.Select(c => (string)null), notes = all.Select(c => c.Note);
        Refused("Customer.Note", "one column", () => nulls.Concat(notes));
        Refused("Customer.Note", "one column", () => nulls.Concat(notes).Count(note => note == ""));
        Assert.Contains("Likes café 🔑", notes.Concat(nulls).ToList());
    }

    [Fact]
    public void NullCanBeTestedWithoutALookup()
    {
        Assert.Equal("Cy", Names(Db.Customers.Where(c => c.Note == null)));
        Assert.Equal("Ann Bob", Names(Db.Customers.Where(c => null != c.Note && c.Tier.HasValue)));
        Assert.Equal("Ann", Names(Db.Customers.Where(c => c.Home != null)));
    }

    [Fact]
    public void AComparisonThatCannotWorkThrows()
    {
        string text = "x";
        string[] list = ["x"];
        Shop db = Db;
        Refused("Customer.Note", "HasLookup", () => db.Customers.Where(c => c.Note == text));
        Refused("Customer.Note", "HasLookup", () => db.Customers.Count(c => c.Note != "x"));
        Refused("Customer.Note", "HasLookup", () => db.Customers.Where(c => list.Contains(c.Note)));
        Refused("Customer.Note", "HasLookup", () => db.Customers.Select(c => c.Note).Contains(text));
        Refused("Customer.Note", "HasLookup", () => db.Customers.Where(c => c.Note == text).ExecuteDelete());
        Refused("Card.Number", "HasLookup", () => db.Orders.Where(o => o.Card.Number == text));
        Refused("Card.Number", "HasLookup", () => db.Orders.Where(o => o.Card == new Card(text)));
        Refused("Order.Gift", "HasLookup", () => db.Customers.Include(c => c.Orders.Where(o => o.Gift == text)));
        Refused("Order.Gift", "HasLookup", () => db.Customers.Include(c => c.Orders.Where(o => o.Gift == text))
            .AsSplitQuery());
        Refused(
            "Order.Gift", "HasLookup", () => db.Customers.Select(c => new { N = c.Orders.Count(o => o.Gift == text) }));
        Refused("Order.Gift", "HasLookup", () => db.Customers.Where(c => c.Orders.First().Gift == text));
        Refused("Customer.Scan", "compute", () => db.Customers.Where(c => c.Scan.Length == 3));
        Refused("Customer.Scan", "compute", () => db.Customers.Where(c => c.Scan.Contains((byte)1)));
        Refused("Customer.Tier", "compute", () => db.Customers.Where(c => c.Tier > Tier.Basic));
        Refused("Customer.Tags", "compute", () => db.Customers.Where(c => c.Tags.Contains("a")));
        Assert.All<Func<object>>(
            [
                () => db.Customers.Where(c => c.Email.StartsWith(text)),
                () => db.Customers.Where(c => c.Email.EndsWith("org")),
                () => db.Customers.Where(c => c.Email.Contains(text)),
                () => db.Customers.Where(c => text.Contains(c.Email)),
                () => db.Customers.Where(c => EF.Functions.Like(c.Email, "a%")),
                () => db.Customers.Where(c => c.Email.ToLower() == text),
                () => db.Customers.Where(c => c.Email.Length > 3),
                () => db.Customers.Where(c => c.Email + "" == text),
                () => db.Customers.Where(c => (c.Email ?? text) == text),
                () => db.Customers.Where(c => string.IsNullOrEmpty(c.Email)),
                () => db.Customers.Where(c => c.Email == c.Name),
                () => db.Customers.Where(c => new[] { c.Name, text }.Contains(c.Email)),
                () => db.Customers.Where(c => new[] { c.Email, c.Name }.Contains(text)),
                () => db.Customers.Where(c => list.Any(prefix => c.Email.StartsWith(prefix))),
                () => db.Customers.Where(c => db.Customers.Select(o => o.Email).Contains(c.Name)),
                () => db.Customers.Where(c => db.Customers.Select(o => o.Name).Contains(c.Email)),
                () => db.Customers.Select(c => new { Is = db.Customers.Select(o => o.Name).Contains(c.Email) }),
                () => db.Customers.Max(c => c.Email),
                () => db.Customers.GroupBy(c => c.Name).Select(g => string.Join(",", g.Select(c => c.Email))),
            ],
            query => Refused("Customer.Email", "is encrypted", query));
    }

    [Fact]
    public void OrderingGroupingJoiningAndSetsThrow()
    {
        Shop db = Db;
        IQueryable<string> emails = db.Customers.Select(c => c.Email), names = db.Customers.Select(c => c.Name);
        Refused("Customer.Email", "order by", () => db.Customers.OrderBy(c => c.Name).ThenByDescending(c => c.Email));
        Refused("Order.Gift", "order by", () => db.Customers.Include(c => c.Orders.OrderBy(o => o.Gift).Take(1)));
        Refused(
            "Customer.Email", "group by", () => db.Customers.GroupBy(c => c.Email).Select(g => new { N = g.Count() }));
        Refused("Customer.Email", "order by", () => db.Customers.GroupBy(c => c.Email));
        Refused("Customer.Email", "join on", () => db.Customers.Join(
            db.Customers, a => a.Email, b => b.Email, (a, b) => a));
        Refused("Order.Gift", "join on", () => db.Customers.LeftJoin(db.Orders, c => c.Name, o => o.Gift, (c, o) => o));
        Refused("Customer.Email", "Distinct", () => emails.Distinct());
        Refused("Customer.Email", "Distinct", () => emails.Distinct().Count());
        Refused("Customer.Email", "Distinct", () => emails.Union(emails));
        Refused("Customer.Email", "Distinct", () => emails.Except(emails));
        Refused("Customer.Email", "Distinct", () => db.Customers.SelectMany(
            _ => db.Customers, (a, b) => new { a.Id, b.Email }).Distinct());
        Refused("Customer.Email", "one column", () => names.Concat(emails));
        Refused("Customer.Email", "one column", () => emails.Concat(db.Customers.Select(c => c.Note)));
        Assert.Equal(3, db.Customers.Select(c => new { c.Id, c.Email }).Distinct().Count());
    }

    [Fact]
    public void AnExecuteUpdateThatCannotSealThrowsAndChangesNothing()
    {
        byte[] before = Stored("Email");
        DbSet<Customer> all = Db.Customers;
        Refused(
            "Customer.Email", "cannot seal", () => all.ExecuteUpdate(s => s.SetProperty(c => c.Email, c => c.Name)));
        Refused(
            "Customer.Email", "cannot seal", () => all.ExecuteUpdate(s => s.SetProperty(c => c.Email, c => c.Note)));
        Refused("Customer.Note", "cannot seal", () => all.ExecuteUpdate(
            s => s.SetProperty(c => c.Note, c => c.Note + "!")));
        Refused("Customer.Email", "copy it", () => all.ExecuteUpdate(s => s.SetProperty(c => c.Name, c => c.Email)));
        Refused("Customer.Email", "its digest", () =>
            all.ExecuteUpdate(s => s.SetProperty(c => EF.Property<byte[]>(c, "EmailLookup"), before)));
        Assert.Equal(before, Stored("Email"));
    }
}
