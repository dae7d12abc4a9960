using static ChaCha20BLAKE2.EntityFrameworkCore.Tests.Differential.Shape;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests.Differential;

internal static class Writes
{
    public static Shape[] Working()
    {
        string fresh = "zq-new", ann = "zq-ann", none = null;
        string[] codes = ["zq-x", "zq-y"];
        return
        [
            Save(db => db.Add(new Person { Id = 9, Email = fresh, Pin = fresh, Home = new() { Street = fresh } })),
            Save(db => db.Add(new Employee { Id = 9, Secret = fresh, Badge = fresh, Pin = "" })),
            Save(db => db.Add(new Item { Id = 9, Card = new(fresh) })),
            Save(db => db.People.Find(1).Email = fresh),
            Save(db => db.People.Find(1).Email = ann),
            Save(db => db.People.Find(1).Email = null),
            Save(db => db.People.Find(5).Pin = fresh),
            Save(db => db.People.Find(1).Scan = [.. "zq-new"u8]),
            Save(db => db.People.Find(1).Kind = Kind.A),
            Save(db => db.People.Find(1).Name = "Anne"),
            Save(db => db.People.Find(1).Home.Street = fresh),
            Save(db => db.People.Find(1).Home = null),
            Save(db => db.People.Find(1).Home = new() { City = "Ely", Street = "zq-elm" }),
            Save(db => db.People.Find(1).Home = new() { City = "Bath", Street = fresh }),
            Save(db => db.People.Find(1).Home = new() { City = "Bath" }),
            Save(db => db.People.Find(2).Home = new() { Street = fresh }),
            Save(db => db.People.Find(1).Phones[0].Number = fresh),
            Save(db => db.People.Find(2).Phones.Add(new() { Id = 9, Number = fresh })),
            Save(db => db.Items.Find(1).Card = new(fresh)),
            Save(db => db.Update(new Item { Id = 1, Code = fresh })),
            Save(db => db.Attach(new Item { Id = 1 }).Property(i => i.Code).IsModified = true),
            Save(db => db.Entry(db.Items.Find(1)).CurrentValues.SetValues(new { Code = fresh, Label = fresh })),
            Save(db => db.Remove(db.Staff.Find(4))),
            Save(db => db.Add(new Item { Id = db.Remove(db.Items.Find(1)).Entity.Id, Code = "zq-x", Label = fresh })),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Code, fresh))),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Code, i => fresh))),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Label, i => "zq-fixed"))),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Code, none))),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Code, i => null))),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Card, new Card(fresh)))),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Card.Digits, fresh))),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Code, fresh).SetProperty(i => i.Price, 7))),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Price, i => i.Code == "zq-x" ? 8 : 9))),
            Of(db => db.Items.Where(i => i.Code != fresh).ExecuteUpdate(s => s.SetProperty(i => i.Code, i => fresh))),
            Of(db => db.Items.Where(i => i.Owner.Email == ann).ExecuteUpdate(s => s.SetProperty(i => i.Label, ann))),
            Of(db => db.Items.OrderBy(i => i.Id).Take(1).ExecuteUpdate(s => s.SetProperty(i => i.Code, fresh))),
            Of(db => db.People.ExecuteUpdate(s => s.SetProperty(p => p.Kind, Kind.B).SetProperty(p => p.Grade, 'Z'))),
            Of(db => db.People.ExecuteUpdate(s => s.SetProperty(p => p.Pin, none))),
            Of(db => db.Items.Where(i => i.Code == "zq-x").ExecuteDelete()),
            Of(db => db.Items.Where(i => i.Code != "zq-x").ExecuteDelete()),
            Of(db => db.Items.Where(i => !codes.Contains(i.Code)).ExecuteDelete()),
            Of(db => db.Items.Where(i => i.Label == null).ExecuteDelete()),
        ];
    }

    public static Shape[] Refused()
    {
        string fresh = "zq-new";
        return
        [
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Label, i => i.Label + fresh))),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Label, i => i.Code))),
            Of(db => db.Items.ExecuteUpdate(s => s.SetProperty(i => i.Code, i => i.Price > 1 ? fresh : null))),
            Of(db => db.People.ExecuteUpdate(s => s.SetProperty(p => p.Name, p => p.Email))),
            Of(db => db.People.ExecuteUpdate(s => s.SetProperty(p => p.Pin, fresh))),
            Of(db => db.People.Where(p => p.Name != fresh).ExecuteUpdate(s => s.SetProperty(p => p.Note, p => fresh))),
            Of(db => db.Items.Where(i => i.Label != "zq-book").ExecuteDelete()),
            Of(db => db.Items.Where(i => i.Code.StartsWith(fresh)).ExecuteDelete()),
        ];
    }
}
