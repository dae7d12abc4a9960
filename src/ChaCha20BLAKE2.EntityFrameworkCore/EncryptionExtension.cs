using System.Reflection;
using Microsoft.EntityFrameworkCore.Infrastructure;
using Microsoft.EntityFrameworkCore.Metadata.Conventions.Infrastructure;
using Microsoft.EntityFrameworkCore.Query;
using Microsoft.EntityFrameworkCore.Storage;
using Microsoft.EntityFrameworkCore.Update;
using Microsoft.Extensions.DependencyInjection;

namespace ChaCha20BLAKE2.EntityFrameworkCore;

/// <summary>Carries the function that gives the keys, and adds this package's services, which hold no key.</summary>
internal sealed class EncryptionExtension(Func<DbContext, (KeyRing, LookupKey?)> keys) : IDbContextOptionsExtension
{
    private static readonly (Type Service, Type Decorator)[] Decorators =
    [
        (typeof(IQueryTranslationPreprocessorFactory), typeof(PreprocessorFactory)),
        (typeof(IQueryTranslationPostprocessorFactory), typeof(PostprocessorFactory)),
        (typeof(IShapedQueryCompilingExpressionVisitorFactory), typeof(CompilerFactory)),
        (typeof(IStructuralTypeMaterializerSource), typeof(BoundMaterializerSource)),
        (typeof(IModificationCommandFactory), typeof(SealingCommandFactory)),
    ];

    public Func<DbContext, (KeyRing, LookupKey?)> KeysOf => keys;

    public DbContextOptionsExtensionInfo Info => new Description(this);

    public static EncryptionExtension Of(DbContext context)
    {
        if (context.GetService<IDbContextOptions>().FindExtension<EncryptionExtension>() is not { } extension)
        {
            throw new InvalidOperationException($"The context has no key ring. {ProviderRules.Advice}");
        }

        return extension;
    }

    public void ApplyServices(IServiceCollection services)
    {
        services.AddScoped<IConventionSetPlugin, EncryptionConvention>();
        services.AddScoped<IMethodCallTranslatorPlugin>(provider =>
        {
            // Validate runs only for the first context, but every one that queries or saves builds its translators.
            RequireOwnModel(provider.GetRequiredService<ICurrentDbContext>().Context);
            return new RawBoxTranslator(provider.GetRequiredService<IRelationalTypeMappingSource>());
        });
        foreach ((Type service, Type decorator) in Decorators)
        {
            Decorate(services, service, decorator);
        }

        // This one may be replaced: each row then asks for its keys.
        Decorate(services, typeof(IBatchExecutor), typeof(SaveKeys));
    }

    public void Validate(IDbContextOptions options)
    {
        foreach ((Type service, _) in options.FindExtension<CoreOptionsExtension>()?.ReplacedServices?.Keys ?? [])
        {
            if (Decorators.Any(pair => pair.Service == service))
            {
                throw new InvalidOperationException(
                    $"UseEncryption cannot be used with ReplaceService of {service.Name}, which removes its checks.");
            }
        }
    }

    /// <summary>A model from elsewhere, if it is out of date, would store plaintext.</summary>
    public static void RequireOwnModel(DbContext context)
    {
        Type type = context.GetType();
        if (context.GetService<IDbContextOptions>().FindExtension<CoreOptionsExtension>()?.Model is not null
            || type.Assembly.GetCustomAttributes<DbContextModelAttribute>().Any(model => model.ContextType == type))
        {
            throw new InvalidOperationException(
                "UseEncryption cannot be used with UseModel or a compiled model, which could store plaintext.");
        }
    }

    private static void Decorate(IServiceCollection services, Type service, Type decorator)
    {
        ServiceDescriptor old = services.Last(descriptor => descriptor.ServiceType == service);
        ObjectFactory create = ActivatorUtilities.CreateFactory(decorator, [service]);
        services[services.IndexOf(old)] = new(service, provider => create(provider, [Inner(provider)]), old.Lifetime);

        object Inner(IServiceProvider provider) => old.ImplementationInstance
            ?? old.ImplementationFactory?.Invoke(provider)
            ?? ActivatorUtilities.CreateInstance(provider, old.ImplementationType!);
    }

    private sealed class Description(IDbContextOptionsExtension extension) : DbContextOptionsExtensionInfo(extension)
    {
        public override bool IsDatabaseProvider => false;

        public override string LogFragment => "using encryption ";

        public override int GetServiceProviderHashCode() => 0;

        public override bool ShouldUseSameServiceProvider(DbContextOptionsExtensionInfo other) => other is Description;

        public override void PopulateDebugInfo(IDictionary<string, string> debugInfo) => debugInfo["Encryption"] = "1";
    }
}
