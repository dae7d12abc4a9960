using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;
using Microsoft.EntityFrameworkCore.Query.SqlExpressions;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// Refuses SQL that does anything with a box but pass it on or test it for null. It lists what is allowed, so an
/// operator that it has never heard of is refused too.
/// </summary>
internal sealed class BoxGuard : ExpressionVisitor
{
    public const string Compute = "compare it or compute with it";

    private readonly RowIdentity _rows = new();
    private string _use = Compute;
    private SelectExpression? _results;

    public static InvalidOperationException Refusal(EncryptedColumn column, string use) => new(
        $"{column.Name} is encrypted, so the database cannot {use}. "
        + (column.LookupName is null ? "HasLookup would let it" : "Its lookup lets it")
        + " be compared with your values by ==, != and Contains of a list, where it is read straight from its entity. "
        + "Do anything else after loading the rows.");

    protected override Expression VisitExtension(Expression node)
    {
        switch (node)
        {
            case ShapedQueryExpression { QueryExpression: SelectExpression select } query:
                CheckQuery(select, query.ShaperExpression);
                break;
            case ShapedQueryExpression query:
                Visit(query.QueryExpression);
                break;
            case RelationalSplitCollectionShaperExpression split:
                CheckQuery(split.SelectExpression, split.InnerShaper);
                break;
            case ProjectionBindingExpression binding:
                CheckResult(binding);
                break;
            case UpdateExpression update:
                CheckSource(update.SelectExpression);

                // SetterRewriter judges what goes into an encrypted column.
                Forbid(
                    update.ColumnValueSetters.Where(set => BoxIn(set.Column) is null).Select(set => set.Value),
                    "copy it to another column");
                break;
            case SqlBinaryExpression { OperatorType: ExpressionType.Equal or ExpressionType.NotEqual } test
                when IsNull(test.Left) || IsNull(test.Right):
                PassOn(test.Left);
                PassOn(test.Right);
                break;
            case SqlUnaryExpression { OperatorType: ExpressionType.Equal or ExpressionType.NotEqual } test:
                PassOn(test.Operand);
                break;
            case SqlExpression value when BoxIn(value) is { } column:
                throw Refusal(column, _use);
            case SelectExpression subquery:
                CheckSource(subquery);
                Forbid(subquery.Projection.Select(item => item.Expression), _use);
                break;
            case OrderingExpression ordering:
                Forbid([ordering.Expression], "order by it");
                break;
            default:
                base.VisitExtension(node);
                break;
        }

        return node;
    }

    private static bool IsNull(SqlExpression value) => value is SqlConstantExpression { Value: null };

    private static EncryptedColumn? BoxIn(SqlExpression value) => EncryptedColumn.Of(value.TypeMapping);

    private void CheckQuery(SelectExpression select, Expression shaper)
    {
        CheckSource(select);
        SelectExpression? outer = _results;
        _results = select;
        Visit(shaper);
        _results = outer;
    }

    /// <summary>An entity is read by many indexes, and a value on its own by one.</summary>
    private void CheckResult(ProjectionBindingExpression binding)
    {
        if (_results?.GetProjection(binding) is ConstantExpression { Value: int index }
            && BoxIn(_results.Projection[index].Expression) is { IsBound: true } column)
        {
            throw new InvalidOperationException(
                $"{column.Name} is bound to its row, and this query takes it away from the row's key. "
                + "Select the entity, or read the property from it in the query's last Select.");
        }
    }

    private void Forbid(IEnumerable<Expression?> expressions, string use)
    {
        string outer = _use;
        _use = use;
        foreach (Expression? expression in expressions)
        {
            Visit(expression);
        }

        _use = outer;
    }

    /// <summary>Checks a value that stands where a box may.</summary>
    private void PassOn(SqlExpression value)
    {
        switch (value)
        {
            case ColumnExpression or SqlConstantExpression { Value: null }:
                break;
            case ScalarSubqueryExpression scalar:
                CheckSource(scalar.Subquery);
                break;
            default:
                Forbid([value], Compute);
                break;
        }
    }

    /// <summary>Checks a table or a subquery, whose rows may carry boxes. Its columns keep their converters.</summary>
    private void CheckSource(TableExpressionBase source)
    {
        switch (source)
        {
            case SelectExpression select:
                CheckSelect(select);
                break;
            case JoinExpressionBase join:
                CheckSource(join.Table);
                Forbid([(join as PredicateJoinExpressionBase)?.JoinPredicate], "join on it");
                break;
            case SetOperationBase set:
                CheckSetOperation(set);
                break;
            default:
                Forbid([source], Compute);
                break;
        }
    }

    private void CheckSelect(SelectExpression select)
    {
        _rows.Add(select);
        foreach (TableExpressionBase table in select.Tables)
        {
            CheckSource(table);
        }

        Forbid(select.GroupBy, "group by it");
        Forbid([select.Predicate, select.Having, .. select.Orderings, select.Offset, select.Limit], Compute);
        foreach (ProjectionExpression item in select.Projection)
        {
            PassOn(item.Expression);
        }

        if (select.IsDistinct)
        {
            CheckDistinct(select);
        }
    }

    private void CheckSetOperation(SetOperationBase set)
    {
        CheckSource(set.Source1);
        CheckSource(set.Source2);
        foreach ((ProjectionExpression a, ProjectionExpression b) in set.Source1.Projection.Zip(set.Source2.Projection))
        {
            // The result is read with the first side's converter, even where that side is NULL.
            if (BoxIn(a.Expression) != BoxIn(b.Expression) && !IsNull(b.Expression))
            {
                throw Refusal((BoxIn(a.Expression) ?? BoxIn(b.Expression))!, "put it in one column with other values");
            }
        }

        if (set.IsDistinct || set is not UnionExpression)
        {
            CheckDistinct(set.Source1, set.Source2);
        }
    }

    private void CheckDistinct(params SelectExpression[] sides)
    {
        for (int place = 0; place < sides[0].Projection.Count; place++)
        {
            if (BoxIn(sides[0].Projection[place].Expression) is { } column && !_rows.ComesWithItsKey(place, sides))
            {
                throw Refusal(column, "tell which of its values are equal, as Distinct and the set operators must");
            }
        }
    }
}
