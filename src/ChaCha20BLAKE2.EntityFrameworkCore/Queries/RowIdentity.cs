using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query.SqlExpressions;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// Follows a query's columns back to their tables. A box beside its own row's key cannot change what is distinct.
/// </summary>
internal sealed class RowIdentity
{
    private readonly Dictionary<string, TableExpressionBase> _sources = [];

    // For each source, which of its columns equal which others wherever it has a row.
    private readonly Dictionary<string, (ColumnExpression Own, ColumnExpression Other)[]> _joins = [];

    public void Add(SelectExpression select)
    {
        foreach (TableExpressionBase item in select.Tables)
        {
            TableExpressionBase source = item is JoinExpressionBase join ? join.Table : item;
            string alias = source.Alias!;
            _sources[alias] = source;
            _joins[alias] = item is InnerJoinExpression or LeftJoinExpression
                ? [.. Equalities(((PredicateJoinExpressionBase)item).JoinPredicate)
                    .Where(pair => pair.Own.TableAlias == alias && pair.Other.TableAlias != alias)]
                : [];
        }
    }

    /// <summary>Whether each part of the key of a box's row stands in one place on all sides.</summary>
    public bool ComesWithItsKey(int box, SelectExpression[] sides) =>
        sides.Select(side => KeyOf(side.Projection[box].Expression)).FirstOrDefault(key => key is not null) is { } key
        && key.Properties.All(part => Enumerable.Range(0, sides[0].Projection.Count).Any(place =>
            sides.All(side => Holds(side.Projection[place].Expression, part, side.Projection[box].Expression))));

    private static IEnumerable<(ColumnExpression Own, ColumnExpression Other)> Equalities(SqlExpression test) =>
        test switch
        {
            SqlBinaryExpression { OperatorType: ExpressionType.AndAlso } both =>
                Equalities(both.Left).Concat(Equalities(both.Right)),
            SqlBinaryExpression
            {
                OperatorType: ExpressionType.Equal, Left: ColumnExpression left, Right: ColumnExpression right,
            } => [(left, right), (right, left)],
            _ => [],
        };

    private static bool AreSame(ColumnExpression a, ColumnExpression b) =>
        a.TableAlias == b.TableAlias && a.Name == b.Name;

    private static SelectExpression[] SidesOf(TableExpressionBase? source) => source switch
    {
        SelectExpression select => [select],
        SetOperationBase set => [set.Source1, set.Source2],
        _ => [],
    };

    private static SqlExpression? Behind(ColumnExpression column, SelectExpression side) =>
        side.Projection.FirstOrDefault(item => item.Alias == column.Name)?.Expression;

    private IEnumerable<IProperty> PropertiesOf(ColumnExpression column) =>
        (_sources.GetValueOrDefault(column.TableAlias) as ITableBasedExpression)?.Table?.FindColumn(column.Name)
            ?.PropertyMappings.Select(mapping => mapping.Property) ?? [];

    private IKey? KeyOf(SqlExpression? box) => box is ColumnExpression column
        ? PropertiesOf(column).Select(property => property.DeclaringType.ContainingEntityType.FindPrimaryKey())
            .Concat(SidesOf(_sources.GetValueOrDefault(column.TableAlias)).Select(side => KeyOf(Behind(column, side))))
            .FirstOrDefault(key => key is not null)
        : null;

    /// <summary>Whether a value is that part of the key of the box's own row, wherever the box is not NULL.</summary>
    private bool Holds(SqlExpression? value, IProperty part, SqlExpression? box)
    {
        if (box is not ColumnExpression boxColumn || value is not ColumnExpression column)
        {
            return box is SqlConstantExpression { Value: null };
        }

        // The key of a derived type comes from its base's table, to which its own is joined.
        SelectExpression[] sides = SidesOf(_sources.GetValueOrDefault(boxColumn.TableAlias));
        return _joins.GetValueOrDefault(boxColumn.TableAlias, []).Select(pair => pair.Own).Append(column)
            .Where(own => own.TableAlias == boxColumn.TableAlias && IsJoinedTo(own, column))
            .Any(own => sides.Length == 0
                ? PropertiesOf(own).Contains(part)
                : sides.All(side => Holds(Behind(own, side), part, Behind(boxColumn, side))));
    }

    private bool IsJoinedTo(ColumnExpression own, ColumnExpression other) => AreSame(own, other)
        || _joins.GetValueOrDefault(own.TableAlias, [])
            .Any(pair => AreSame(pair.Own, own) && IsJoinedTo(pair.Other, other));
}
