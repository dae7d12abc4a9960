using static ChaCha20BLAKE2.EntityFrameworkCore.Tests.Differential.Shape;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests.Differential;

internal static class Queries
{
    private static readonly string Ann = "zq-ann", Same = "zq-same", X = "zq-x", Name = "Bob", Nothing = string.Empty;

    public static Shape[] Working() => [.. Filters(), .. Projections(), .. Sources(), .. CompiledQueries()];

    public static Shape[] Refused() => [.. Computations(), .. Sets(), .. Leaks()];

    private static Shape[] Filters()
    {
        string ann = Ann, none = null, name = Name, padded = " ZQ-ANN ";
        string[] two = [Ann, "zq-bob"], withNull = [Ann, null], empty = [];
        List<string> list = [.. two];
        HashSet<string> set = [.. two];
        byte[] scan = [.. "zq-scan"u8];
        Kind kind = Kind.B;
        Kind[] kinds = [Kind.B];
        char grade = 'A';
        char[] grades = ['A', 'B'];
        byte level = 44;
        short? floor = -3, noFloor = null;
        int wide = 44;
        long widest = -3;
        DateOnly born = new(1980, 2, 29);
        return
        [
            Where(p => p.Email == ann),
            Where(p => p.Email != ann),
            Where(p => ann == p.Email),
            Where(p => !(p.Email == ann)),
            Where(p => p.Email == "zq-bob"),
            Where(p => p.Email == none),
            Where(p => p.Email != none),
            Where(p => p.Email == null),
            Where(p => p.Note != null),
            Where(p => p.Email == Nothing),
            Where(p => p.Email.Equals(ann)),
            Where(p => !p.Email.Equals(ann)),
            Where(p => string.Equals(p.Email, ann)),
            Where(p => Equals(ann, p.Email)),
            Where(p => p.Email == EF.Constant(ann)),
            Where(p => p.Email == EF.Parameter("zq-bob")),
            Where(p => EF.Property<string>(p, "Email") == ann),
            Where(p => p.Email == padded.Trim().ToLowerInvariant()),
            Where(p => p.Email == ann || p.Name == name),
            Where(p => p.Email != ann && p.Team == 1),
            Where(p => p.Email == ann || p.Pin == ann || p.Home.Street == ann),
            Where(p => string.IsNullOrEmpty(ann) || p.Email == ann),
            Where(p => none == null || p.Email == none),
            Where(p => (p.Email == ann) == (p.Team == 1)),
            Where(p => p.Team == 1 ? p.Email == ann : p.Email == null),
            Where(p => two.Contains(p.Email)),
            Where(p => !two.Contains(p.Email)),
            Where(p => list.Contains(p.Email)),
            Where(p => set.Contains(p.Email)),
            Where(p => empty.Contains(p.Email)),
            Where(p => !empty.Contains(p.Email)),
            Where(p => withNull.Contains(p.Email)),
            Where(p => !withNull.Contains(p.Email)),
            Where(p => list.Any(email => email == p.Email)),
            Where(p => list.All(email => email != p.Email)),
            Where(p => new[] { ann, "zq-cy" }.Contains(p.Email)),
            Where(p => EF.Constant(two).Contains(p.Email)),
            Where(p => list.Count == 0 || list.Contains(p.Email)),
            Where(p => p.Pin == "zq-2"),
            Where(p => p.Scan == scan),
            Where(p => p.Scan.SequenceEqual(scan)),
            Where(p => p.Scan != null),
            Where(p => p.Kind == Kind.B),
            Where(p => p.Kind != kind),
            Where(p => kinds.Contains(p.Kind)),
            Where(p => p.Grade == 'A'),
            Where(p => p.Grade != grade),
            Where(p => p.Grade.Equals(grade)),
            Where(p => grades.Contains(p.Grade)),
            Where(p => p.Level == 44),
            Where(p => p.Level == level),
            Where(p => p.Level == wide),
            Where(p => p.Floor == -3),
            Where(p => p.Floor != floor),
            Where(p => p.Floor == noFloor),
            Where(p => p.Floor == widest),
            Where(p => p.Floor.HasValue),
            Where(p => p.Born == born),
            Where(p => p.Born.Value == new DateOnly(1980, 2, 29)),
            Where(p => p.Home.Street == "zq-elm"),
            Where(p => p.Home.Street != "zq-elm"),
            Where(p => p.Home == null),
            Where(p => p.Phones.Any(n => n.Number == "zq-555")),
            Where(p => p.Items.Any(i => i.Code == X)),
            Where(p => p.Items.All(i => i.Code == X)),
            Where(p => p.Items.Count(i => i.Code != X) == 1),
            Where(p => p.Items.Select(i => i.Code).Contains(X)),
            Where(p => p.Items.Any(i => i.Label == null)),
            Where(p => p.Items.Where(i => i.Code == X).Sum(i => i.Price) > 2),
            Where(p => ((Employee)p).Badge == "zq-b3"),
            Where(p => p is Employee && (p as Employee).Boss.Email == "zq-cy"),
        ];
    }

    private static Shape[] Projections()
    {
        string same = Same, ann = Ann;
        return
        [
            Select(p => p),
            Select(p => p.Email),
            Select(p => p.Pin),
            Select(p => p.Scan),
            Select(p => p.Home),
            Select(p => p.Home.Street),
            Select(p => p.Phones),
            Select(p => new { p.Kind, p.Grade, p.Level, p.Floor, p.Born, p.Pay }),
            Select(p => new { p, p.Note, Again = p.Note }),
            Select(p => new Home { City = p.Name, Street = p.Email }),
            Select(p => new object[] { p.Id, p.Email, p.Pin }),
            Select(p => EF.Property<string>(p, "Note")),
            Select(p => p.Note ?? "none"),
            Select(p => p.Note ?? p.Email ?? p.Name),
            Select(p => p.Note == same),
            Select(p => p.Note != same.Trim()),
            Select(p => p.Note == null),
            Select(p => new { Asked = ann, Is = p.Email == ann }),
            Select(p => p.Note == (p.Team == 1 ? same : ann)),
            Select(p => p.Note == null ? 0 : p.Note.Length),
            Select(p => p.Note != null && p.Note.StartsWith(same)),
            Select(p => p.Email == null ? null : p.Email.ToUpper()),
            Select(p => p.Name + ":" + p.Email),
            Select(p => $"{p.Name} {p.Pin}"),
            Select(p => p.Team == 1 ? p.Email : p.Note),
            Select(p => p.Kind.ToString()),
            Select(p => p.Kind == Kind.B ? "b" : "a"),
            Select(p => p.Born.HasValue ? p.Born.Value : default),
            Select(p => ((Employee)p).Secret),
            Select(p => p.Items.OrderBy(i => i.Id).Select(i => i.Label).ToList()),
            Select(p => p.Items.OrderBy(i => i.Id).Select(i => i.Label).FirstOrDefault()),
            Select(p => p.Items.OrderBy(i => i.Id).FirstOrDefault()),
            Select(p => new { p.Email, Count = p.Items.Count(i => i.Code == X) }),
            Select(p => new { p.Pin, Items = p.Items.Where(i => i.Code == X).ToList() }),
        ];
    }

    private static Shape[] Sources()
    {
        string ann = Ann, x = X, name = Name;
        return
        [
            Of(db => db.People.ToList()),
            Of(db => db.People.Find(1)),
            Of(db => db.Entry(db.People.Find(1)).GetDatabaseValues()["Pin"]),
            Of(db => db.Entry(db.People.Find(1)).Collection(p => p.Items).Query().Where(i => i.Code == x)),
            Of(db => db.People.AsNoTrackingWithIdentityResolution().Include(p => p.Items)),
            Of(db => db.People.AsSplitQuery().Include(p => p.Items.Where(i => i.Code == x))),
            Of(db => db.People.AsSplitQuery().Include(p => p.Items).ToListAsync().Result),
            Of(db => db.Staff.AsNoTracking().Include(e => e.Boss)),
            Of(db => db.People.OfType<Employee>().Where(e => e.Email != ann).Select(e => e.Secret)),
            Of(db => db.People.Single(p => p.Email == ann)),
            Of(db => db.People.SingleOrDefault(p => p.Email == "zq-nobody")),
            Of(db => db.People.OrderBy(p => p.Id).Last(p => p.Email != ann).Note),
            Of(db => db.People.OrderBy(p => p.Id).Select(p => p.Pin).ElementAt(1)),
            Of(db => db.People.Any(p => p.Email == ann)),
            Of(db => db.People.All(p => p.Email != ann)),
            Of(db => db.People.LongCount(p => p.Note == null)),
            Of(db => db.People.Select(p => p.Email).Contains(ann)),
            Of(db => db.People.Where(p => p.Email != ann).Max(p => p.Id)),
            Of(db => db.People.OrderBy(p => p.Id).Skip(1).Take(2).Where(p => p.Email != ann).Select(p => p.Note)),
            Of(db => db.People.OrderBy(p => p.Email == ann).ThenBy(p => p.Id).Select(p => p.Id).First()),
            Of(db => db.People.Where(p => p.Name == name).Select(p => $"{name}/{p.Email}")),
            Of(db => db.People.Where(p => p.Name.StartsWith(name) || p.Email == ann).Select(p => p.Id)),
            Of(db => db.People.GroupBy(p => p.Team).Select(g => g.Count(p => p.Email == ann))),
            Of(db => db.People.GroupBy(p => p.Note == null).Select(g => new { g.Key, Count = g.Count() })),
            Of(db => db.Items.GroupBy(i => i.Price).Select(g => g.OrderBy(i => i.Id).First())),
            Of(db => db.Items.AsNoTracking().GroupBy(i => i.Price > 0).ToList().Select(g => g.Max(i => i.Code))),
            Of(db => db.Items.Select(i => i.Card)),
            Of(db => db.Items.Select(i => new { i.Card.Digits, i.Owner.Email, i.Owner.Pin })),
            Of(db => db.Items.Where(i => i.Owner.Email == ann).Select(i => i.Label)),
            Of(db => db.Items.FromSql($"""SELECT * FROM "Items" """)),
            Of(db => db.Items.FromSql($"""SELECT * FROM "Items" WHERE "Id" > {1}""").Where(i => i.Code == x)),
            Of(db => db.People.SelectMany(p => p.Items, (p, i) => new { p.Email, i.Label })),
            Of(db => db.People.SelectMany(p => p.Items.DefaultIfEmpty(), (p, i) => new { p.Pin, i.Code })),
            Of(db => db.People.Join(db.Items, p => p.Id, i => i.Price, (p, i) => new { p.Note, i.Code })),
            Of(db => db.People.LeftJoin(db.Items, p => p.Id, i => i.Price, (p, i) => new { p.Id, i.Code })),
            Of(db => db.Items.Distinct()),
            Of(db => db.Items.Where(i => i.Code == x).Union(db.Items.Where(i => i.Price > 1))),
            Of(db => db.Items.Except(db.Items.Where(i => i.Code == x))),
            Of(db => db.Items.Intersect(db.Items.Where(i => i.Code == x))),
            Of(db => db.People.Select(p => p.Note).Concat(db.People.Select(p => p.Note))),
            Of(db => db.People.Select(p => new { p.Id, p.Note }).Distinct()),
            Of(db => db.People.Select(p => new { p.Id, p.Home.Street }).Distinct()),
            Of(db => db.Staff.Select(e => new { e.Id, e.Secret, e.Note }).Distinct()),
            Of(db => db.Staff.Select(e => new { Id = (int?)e.Boss.Id, e.Boss.Secret }).Distinct()),
            Of(db => db.Items.Select(i => new { Id = (int?)i.Owner.Id, i.Owner.Note }).Distinct()),
            Of(db => db.Staff.Select(e => new { e.Id, e.Secret }).Union(db.Staff.Select(e => new { e.Id, e.Secret }))),
            Of(db => db.Items.Select(i => new { i.Id, i.Label }).Concat(db.Items.Select(i => new { i.Id, i.Label }))
                .Distinct()),
            Of(db => db.People.Select(p => new { p.Id, p.Note }).Union(db.People.Select(p => new { p.Id, p.Note }))
                .Select(p => new { p.Note, Items = db.Items.Where(i => i.Price == p.Id).ToList() })),
        ];
    }

    private static Shape[] CompiledQueries()
    {
        string[] two = [Ann, "zq-bob"];
        return
        [
            Compiled(Ann, (db, e) => db.People.Count(p => p.Email == e)),
            Compiled(Ann, (db, e) => db.People.Count(p => string.IsNullOrEmpty(e) || p.Email == e)),
            Compiled("", (db, e) => db.People.Count(p => string.IsNullOrEmpty(e) || p.Email == e)),
            Compiled(Ann, (db, e) => db.People.Count(p => e == null || p.Email == e)),
            Compiled((string)null, (db, e) => db.People.Count(p => e == null || p.Email == e)),
            Compiled(Ann, (db, e) => db.People.Count(p => e.Length > 3 && p.Email == e)),
            Compiled("zq-ANN", (db, e) => db.People.Count(p => p.Email == e.ToLower())),
            Compiled("zq-an", (db, e) => db.People.Count(p => p.Email == e + "n")),
            Compiled(Ann, (db, e) => db.People.Count(p => p.Email == (e ?? "zq-bob"))),
            Compiled(" zq-same", (db, e) => db.People.OrderBy(p => p.Id).Select(p => p.Note == e.Trim()).First()),
            Compiled(Same, (db, e) => db.People.Where(p => p.Id == 1).Select(p => p.Note.IndexOf(e.Trim())).First()),
            Compiled(Ann, (db, e) => db.People.Where(p => p.Email == e).Select(p => e.ToUpper() + p.Name).First()),
            Compiled(two, (db, list) => db.People.Count(p => list.Contains(p.Email))),
            Compiled(two.ToList(), (db, list) => db.People.Count(p => !list.Contains(p.Email))),
            Compiled(two, (db, list) => db.People.Count(p => p.Email == list[1])),
            Compiled('A', (db, grade) => db.People.Count(p => p.Grade == grade)),
            Compiled(Kind.B, (db, kind) => db.People.Count(p => p.Kind == kind)),
        ];
    }

    private static Shape[] Computations()
    {
        string same = Same, ann = Ann;
        string[] list = [Same];
        return
        [
            Where(p => p.Note == same),
            Where(p => p.Note != "zq-same"),
            Where(p => list.Contains(p.Note)),
            Where(p => p.Email.StartsWith(ann)),
            Where(p => p.Email.EndsWith("zq-ann")),
            Where(p => p.Email.Contains(ann)),
            Where(p => ann.Contains(p.Email)),
            Where(p => EF.Functions.Like(p.Email, "zq-a%")),
            Where(p => p.Email.ToUpper() == ann),
            Where(p => p.Email.Length == 6),
            Where(p => p.Email.CompareTo(ann) > 0),
            Where(p => string.IsNullOrEmpty(p.Note)),
            Where(p => (p.Email ?? ann) == ann),
            Where(p => p.Email == p.Name),
            Where(p => p.Email == p.Note),
            Where(p => p.Email == (p.Team == 1 ? ann : same)),
            Where(p => p.Scan.Length == 7),
            Where(p => p.Kind.ToString() == "B"),
            Where(p => p.Kind > Kind.A),
            Where(p => p.Born > new DateOnly(1970, 1, 1)),
            Where(p => p.Items.OrderBy(i => i.Id).First().Code == X),
            Where(p => p.Items.Any(i => i.Label == p.Note)),
            Select(p => p.Items.Max(i => i.Label)),
            Select(p => p.Items.Select(i => i.Label.ToUpper()).ToList()),
            Of(db => db.Items.Where(i => i.Card == new Card("zq-41"))),
            Of(db => db.Items.Select(i => i.Owner.Items.Select(o => o.Owner.Pin).ToList())),
            Of(db => db.People.OrderBy(p => p.Email).Select(p => p.Id).First()),
            Of(db => db.People.Include(p => p.Items.OrderBy(i => i.Label))),
            Of(db => db.People.Min(p => p.Email)),
            Of(db => db.People.GroupBy(p => p.Note).Select(g => g.Count())),
            Of(db => db.People.Join(db.People, a => a.Note, b => b.Note, (a, b) => a.Id)),
        ];
    }

    private static Shape[] Sets() =>
    [
        Of(db => db.People.Select(p => p.Note).Distinct()),
        Of(db => db.People.Select(p => new { p.Team, p.Note }).Distinct().Count()),
        Of(db => db.People.Select(p => p.Note).Union(db.People.Select(p => p.Note))),
        Of(db => db.People.Select(p => p.Note).Except(db.Staff.Select(p => p.Note))),
        Of(db => db.People.Select(p => p.Note).Intersect(db.Staff.Select(p => p.Note))),
        Of(db => db.People.Select(p => p.Note).Concat(db.People.Select(p => p.Email))),
        Of(db => db.People.Select(p => p.Name).Concat(db.People.Select(p => p.Email))),
        Of(db => db.People.Select(p => p.Pin).Concat(db.People.Select(p => p.Pin))),
        Of(db => db.Items.Select(i => new { Id = (int?)i.Owner.Id, i.Label }).Distinct()),
        Of(db => db.Staff.Select(e => new { Id = (int?)e.Boss.Id, e.Secret }).Distinct()),
        Of(db => db.Staff.SelectMany(_ => db.People, (e, p) => new { p.Id, e.Secret }).Distinct()),
        Of(db => db.Staff.Join(db.People, e => e.Team, p => p.Id, (e, p) => new { p.Id, e.Secret }).Distinct()),
        Of(db => db.Staff.LeftJoin(db.People.Where(p => p.Id < 0), e => e.Id, p => p.Id, (e, p) => new
        {
            Id = (int?)p.Id,
            e.Secret,
        }).Distinct()),
        Of(db => db.Staff.Select(e => new { e.Id, e.Secret })
            .Concat(db.Staff.Select(e => new { Id = e.Team, e.Secret })).Distinct()),
        Of(db => db.Staff.Select(e => new { Id = e.Team, e.Secret })
            .Concat(db.Staff.Select(e => new { e.Id, e.Secret })).Distinct()),
        Of(db => db.Items.Select(i => new { A = i.Id, B = i.Price, i.Label })
            .Union(db.Items.Select(i => new { A = i.Price, B = i.Id, i.Label }))),
    ];

    private static Shape[] Leaks()
    {
        string ann = Ann;
        string[] list = [Ann];
        return
        [
            Where(p => p.Email == ann || p.Name == ann),
            Where(p => p.Email == ann || p.Name.StartsWith(ann)),
            Where(p => p.Email == ann || EF.Functions.Like(p.Name, ann)),
            Where(p => list.Contains(p.Email) || list.Contains(p.Name)),
            Of(db => db.People.Where(p => p.Name != ann).Select(p => p.Note == ann)),
            Of(db => db.People.Where(p => p.Email == ann).OrderBy(p => p.Name + ann).Select(p => p.Id)),
            Compiled(Ann, (db, e) => db.People.Count(p => p.Email == e || p.Name == e.ToLower())),
            Compiled(Ann, (db, e) => db.People.Count(p => p.Email == e && p.Name != e)),
        ];
    }
}
