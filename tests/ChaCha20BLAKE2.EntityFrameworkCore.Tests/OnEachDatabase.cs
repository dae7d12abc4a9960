using ChaCha20BLAKE2.EntityFrameworkCore.Tests.Differential;

namespace ChaCha20BLAKE2.EntityFrameworkCore.Tests;

public sealed class SqliteStorageTests() : StorageTests(new Sqlite());

public sealed class PostgresStorageTests() : StorageTests(new Postgres());

public sealed class SqliteLookupTests() : LookupTests(new Sqlite());

public sealed class PostgresLookupTests() : LookupTests(new Postgres());

public sealed class SqliteQueryShapeTests() : QueryShapeTests(new Sqlite());

public sealed class PostgresQueryShapeTests() : QueryShapeTests(new Postgres());

public sealed class SqliteRowBindingTests() : RowBindingTests(new Sqlite());

public sealed class PostgresRowBindingTests() : RowBindingTests(new Postgres());

public sealed class SqliteResealTests() : ResealTests(new Sqlite());

public sealed class PostgresResealTests() : ResealTests(new Postgres());

public sealed class SqliteRotationUnderLoadTests() : RotationUnderLoadTests(new Sqlite());

public sealed class PostgresRotationUnderLoadTests() : RotationUnderLoadTests(new Postgres());

public sealed class SqliteMappingTests() : MappingTests(new Sqlite());

public sealed class PostgresMappingTests() : MappingTests(new Postgres());

public sealed class SqliteTenantTests() : TenantTests(new Sqlite());

public sealed class PostgresTenantTests() : TenantTests(new Postgres());

public sealed class SqliteTenantLoadTests() : TenantLoadTests(new Sqlite());

public sealed class PostgresTenantLoadTests() : TenantLoadTests(new Postgres());

public sealed class SqliteVerifyTests() : VerifyTests(new Sqlite());

public sealed class PostgresVerifyTests() : VerifyTests(new Postgres());

public sealed class SqliteDifferentialTests() : DifferentialTests(new Sqlite(), new Sqlite());

public sealed class PostgresDifferentialTests() : DifferentialTests(new Postgres(), new Postgres());
