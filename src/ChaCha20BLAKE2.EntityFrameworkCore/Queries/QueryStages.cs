using System.Linq.Expressions;
using Microsoft.EntityFrameworkCore.Query;
using Microsoft.EntityFrameworkCore.Storage;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Rewrites the LINQ once EF Core has put its filters, navigations and inner Selects in place.</summary>
internal sealed class PreprocessorFactory(
    IQueryTranslationPreprocessorFactory inner, QueryTranslationPreprocessorDependencies dependencies)
    : IQueryTranslationPreprocessorFactory
{
    public QueryTranslationPreprocessor Create(QueryCompilationContext queryCompilationContext) =>
        new Preprocessor(inner.Create(queryCompilationContext), dependencies, queryCompilationContext);

    private sealed class Preprocessor(
        QueryTranslationPreprocessor inner,
        QueryTranslationPreprocessorDependencies dependencies,
        QueryCompilationContext context)
        : QueryTranslationPreprocessor(dependencies, context)
    {
        public override Expression Process(Expression query)
        {
            query = inner.Process(query);
            var secrets = new SecretParameters(QueryCompilationContext, query);
            query = new LookupRewriter(QueryCompilationContext).Visit(secrets.EvaluateHere(query));
            new CallGuard(QueryCompilationContext.Model).Visit(query);
            query = new ResultRewriter(QueryCompilationContext, secrets).Rewrite(query);
            secrets.RefuseWhatIsLeft(query);
            return query;
        }
    }
}

/// <summary>Checks the finished SQL, so that nothing depends on the rewriting having seen every form of LINQ.</summary>
internal sealed class PostprocessorFactory(
    IQueryTranslationPostprocessorFactory inner,
    QueryTranslationPostprocessorDependencies dependencies,
    IRelationalTypeMappingSource mappings)
    : IQueryTranslationPostprocessorFactory
{
    public QueryTranslationPostprocessor Create(QueryCompilationContext queryCompilationContext) =>
        new Postprocessor(inner.Create(queryCompilationContext), dependencies, mappings, queryCompilationContext);

    private sealed class Postprocessor(
        QueryTranslationPostprocessor inner,
        QueryTranslationPostprocessorDependencies dependencies,
        IRelationalTypeMappingSource mappings,
        QueryCompilationContext context)
        : QueryTranslationPostprocessor(dependencies, context)
    {
        public override Expression Process(Expression query)
        {
            query = inner.Process(query);
            new BoxGuard().Visit(query);
            query = new BoundReadRewriter().Visit(query);
            return new SetterRewriter(QueryCompilationContext, mappings.FindMapping(typeof(byte[]))!).Visit(query);
        }
    }
}

/// <summary>Gives the keys to the code that reads the results, once EF Core has generated it.</summary>
internal sealed class CompilerFactory(
    IShapedQueryCompilingExpressionVisitorFactory inner, ShapedQueryCompilingExpressionVisitorDependencies dependencies)
    : IShapedQueryCompilingExpressionVisitorFactory
{
    public ShapedQueryCompilingExpressionVisitor Create(QueryCompilationContext queryCompilationContext) =>
        new Compiler(inner.Create(queryCompilationContext), dependencies, queryCompilationContext);

    private sealed class Compiler(
        ShapedQueryCompilingExpressionVisitor inner,
        ShapedQueryCompilingExpressionVisitorDependencies dependencies,
        QueryCompilationContext context)
        : ShapedQueryCompilingExpressionVisitor(dependencies, context)
    {
        public override Expression Visit(Expression? node) => QueryCompilationContext.Tags.Contains(ContextProbe.Tag)
            ? ContextProbe.Code
            : OpeningRewriter.Rewrite(inner.Visit(node)!);

        protected override Expression VisitShapedQuery(ShapedQueryExpression shapedQueryExpression) =>
            Visit(shapedQueryExpression);
    }
}
