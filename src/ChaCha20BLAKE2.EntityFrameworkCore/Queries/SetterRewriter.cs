using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;
using Microsoft.EntityFrameworkCore.Query.SqlExpressions;
using Microsoft.EntityFrameworkCore.Storage;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Seals what ExecuteUpdate sets, adds the digest, and refuses what it cannot seal.</summary>
internal sealed class SetterRewriter(QueryCompilationContext context, RelationalTypeMapping bytes) : ExpressionVisitor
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

        if (Operands.ValueOf(setter.Value) is not { } value)
        {
            throw Refusal(column, "the database cannot seal a value that it computes.");
        }

        yield return new(setter.Column, Parameter(query =>
        {
            if (column.IsBound && value(query) is not null)
            {
                throw Refusal(column, "it is bound to its row, so each row needs a box of its own.");
            }

            return column.Seal(EncryptionKeys.Of(query), Operands.AsValueOf(property!, value(query)), row: null);
        }));
        if (property!.LookupColumnIn(table) is { } lookup)
        {
            yield return new(
                new ColumnExpression(lookup.Name, setter.Column.TableAlias, lookup, typeof(byte[]), bytes, true),
                Parameter(query =>
                    column.Digest(EncryptionKeys.Of(query), Operands.AsValueOf(property!, value(query)))));
        }
    }

    private SqlParameterExpression Parameter(Func<QueryContext, byte[]?> value) =>
        new(_parameters.Add(value).Name, typeof(byte[]), bytes);
}
