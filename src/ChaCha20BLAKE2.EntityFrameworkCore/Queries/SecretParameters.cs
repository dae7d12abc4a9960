using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>
/// The parameters of a query that meet an encrypted property. None of them is also sent in the clear: what is computed
/// from one is computed in this process, and a query that needs one in the database is refused.
/// </summary>
internal sealed class SecretParameters
{
    private readonly Dictionary<string, EncryptedColumn> _columns = [];
    private readonly DerivedParameters _derived;
    private readonly IModel _model;

    public SecretParameters(QueryCompilationContext context, Expression query)
    {
        _derived = new DerivedParameters(context, "here");
        _model = context.Model;
        new Walk(Note).Visit(query);
    }

    public EncryptedColumn? ColumnOf(Expression node) =>
        node is QueryParameterExpression parameter ? _columns.GetValueOrDefault(parameter.Name) : null;

    /// <summary>
    /// Makes a parameter of each part that needs a secret one and no row. EF Core does so for an ordinary query, but
    /// leaves those of a compiled query to the database.
    /// </summary>
    public Expression EvaluateHere(Expression query) => _columns.Count == 0 ? query : new Walk(Evaluate).Visit(query);

    /// <summary>Runs after the rewriting, which has made digests of the others or kept them here.</summary>
    public void RefuseWhatIsLeft(Expression query) => new Walk(Refuse).Visit(query);

    private Expression? Note(Expression node)
    {
        if (Meeting.At(node, _model) is { } meeting)
        {
            Array.ForEach(meeting.Parameters, parameter => _columns.TryAdd(parameter.Name, meeting.Column));
        }

        return null;
    }

    private QueryParameterExpression? Evaluate(Expression node)
    {
        if (node is not (MethodCallExpression or MemberExpression or BinaryExpression or UnaryExpression
                or ConditionalExpression)
            || node.Type.IsAssignableTo(typeof(IQueryable))
            || Operands.ValueOf(node) is not null
            || Bind(node, out EncryptedColumn? column) is not { } code
            || column is null)
        {
            return null;
        }

        Func<QueryContext, object?> compute = Expression.Lambda<Func<QueryContext, object?>>(
            Expression.Convert(code, typeof(object)), QueryCompilationContext.QueryContextParameter).Compile();
        string name = _derived.Add(query => column.Run(_ => compute(query), query, "comparison")).Name;
        if (!Meeting.IsTest(node))
        {
            _columns[name] = column;
        }

        return new QueryParameterExpression(name, node.Type);
    }

    /// <summary>Code that reads the running query's parameters. Null if the expression needs anything else.</summary>
    private Expression? Bind(Expression expression, out EncryptedColumn? column)
    {
        EncryptedColumn? met = null;
        bool needsMore = false;
        Expression code = new Walk(Replace).Visit(expression);
        column = met;
        return needsMore ? null : code;

        Expression? Replace(Expression node)
        {
            met ??= ColumnOf(node);
            switch (node)
            {
                case QueryParameterExpression parameter:
                    return Expression.Convert(
                        Expression.Invoke(
                            Expression.Constant(Operands.ValueOf(parameter)),
                            QueryCompilationContext.QueryContextParameter),
                        parameter.Type);
                case ParameterQueryRootExpression list:
                    Type items = typeof(IEnumerable<>).MakeGenericType(list.ElementType);
                    return Expression.Call(
                        QueryableMethods.AsQueryable.MakeGenericMethod(list.ElementType),
                        Expression.Convert(Replace(list.QueryParameterExpression)!, items));
                case ParameterExpression or { NodeType: ExpressionType.Extension }:
                    needsMore = true;
                    return node;
                default:
                    return null;
            }
        }
    }

    private Expression? Refuse(Expression node)
    {
        if (ColumnOf(node) is { } column)
        {
            throw new InvalidOperationException(
                $"{column.Name} is encrypted, and a parameter that is compared with it or stored in it would also be "
                + "sent to the database in the clear. If you mean that, use a copy in a second variable there.");
        }

        if (ResultRewriter.IsInProcess(node))
        {
            return node;
        }

        if (_columns.Count == 0 || Meeting.At(node, _model) is null)
        {
            return null;
        }

        // A value right beside the property is sealed by SetterRewriter, refused by BoxGuard, or used in this process.
        return new Walk(part => part == node ? null : RefuseUnlessAValue(part)).Visit(node);
    }

    private Expression RefuseUnlessAValue(Expression operand)
    {
        if (Operands.ValueOf(operand is LambdaExpression lambda ? lambda.Body : operand) is null)
        {
            RefuseWhatIsLeft(operand);
        }

        return operand;
    }

    /// <summary>Goes on into each node for which the function gives no replacement.</summary>
    private sealed class Walk(Func<Expression, Expression?> replace) : ExpressionVisitor
    {
        public override Expression Visit(Expression? node) => node is null ? null! : replace(node) ?? base.Visit(node);
    }
}
