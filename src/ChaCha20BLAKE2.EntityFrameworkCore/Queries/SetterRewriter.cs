using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;
using Microsoft.EntityFrameworkCore.Query.SqlExpressions;
using Microsoft.EntityFrameworkCore.Storage;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Makes ExecuteUpdate set a digest wherever it sets a box, and refuses what it cannot seal.</summary>
internal sealed class SetterRewriter(QueryCompilationContext context) : ExpressionVisitor
{
    private readonly DerivedParameters _parameters = new(context, "set");

    protected override Expression VisitExtension(Expression node) => node switch
    {
        UpdateExpression update => update.Update(
            update.SelectExpression, [.. update.ColumnValueSetters.SelectMany(setter => Rewrite(update, setter))]),
        ShapedQueryExpression query => query.UpdateQueryExpression(Visit(query.QueryExpression)),
        _ => node,
    };

    private static InvalidOperationException Refusal(EncryptedColumn column, string reason) =>
        new($"ExecuteUpdate cannot set {column.Name}: {reason} Load the entities, and call SaveChanges.");

    private static EncryptedColumn? BoundColumnOf(ITableBase table) =>
        EncryptedColumn.AllOf(table).FirstOrDefault(column => column.IsBound);

    private IEnumerable<ColumnValueSetter> Rewrite(UpdateExpression update, ColumnValueSetter setter)
    {
        ITableBase table = update.Table.Table;
        IProperty? property = table.FindColumn(setter.Column.Name)?.PropertyMappings[0].Property;
        if (EncryptedColumn.Of(EncryptedColumn.OwnerOfLookup(property)) is { } owner)
        {
            throw Refusal(owner, "its digest is set only together with its value.");
        }

        if (property?.IsPrimaryKey() == true && BoundColumnOf(table) is { } bound)
        {
            throw new InvalidOperationException(
                $"ExecuteUpdate cannot set {ColumnSettings.NameOf(property)}: {bound.Name} is bound to that key, and "
                + "would no longer open. Add the entity again under its new key.");
        }

        if (EncryptedColumn.Of(property) is not { } column)
        {
            yield return setter;
            yield break;
        }

        Func<QueryContext, object?> value = Operands.ValueOf(setter.Value)
            ?? throw Refusal(column, "the database cannot seal a value that it computes.");

        // Under the column's own type mapping the value is sealed as the command is made.
        yield return new(setter.Column, Parameter(setter.Column.TypeMapping!, query =>
        {
            if (column.IsBound && value(query) is not null)
            {
                throw Refusal(column, "it is bound to its row, so each row needs a box of its own.");
            }

            return value(query);
        }));
        if (column.LookupName is { } name)
        {
            IColumnBase lookup = table.FindColumn(property!.DeclaringType.FindProperty(name)!)!;
            RelationalTypeMapping mapping = lookup.StoreTypeMapping;
            yield return new(
                new ColumnExpression(lookup.Name, setter.Column.TableAlias, lookup, typeof(byte[]), mapping, true),
                Parameter(mapping, query => column.Digest(value(query))));
        }
    }

    private SqlParameterExpression Parameter(RelationalTypeMapping mapping, Func<QueryContext, object?> value) =>
        new(_parameters.Add(value).Name, typeof(object), mapping);
}
