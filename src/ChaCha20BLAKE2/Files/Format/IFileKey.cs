namespace ChaCha20BLAKE2;

/// <summary>One key or passphrase of a secret. Each format knows the types that it takes.</summary>
internal interface IFileKey;
