using FXChaCha20DotNet;
using ManagedChaCha;

namespace ChaCha20BLAKE2.Tests;

public sealed class IetfChaCha20Poly1305Tests() : Poly1305AeadContract(typeof(IetfChaCha20Poly1305), nonceSize: 12);

public sealed class XChaCha20Poly1305Tests() : Poly1305AeadContract(typeof(XChaCha20Poly1305), nonceSize: 24);

public sealed class FXChaCha20Poly1305Tests() : Poly1305AeadContract(typeof(FXChaCha20Poly1305), nonceSize: 24);

public sealed class FXXChaCha20Poly1305Tests() : Poly1305AeadContract(typeof(FXXChaCha20Poly1305), nonceSize: 28);

public sealed class ManagedChaCha20BLAKE2bTests() : CommittingAeadContract(Algorithm.ChaCha20, Backend.Managed);

public sealed class ManagedXChaCha20BLAKE2bTests() : CommittingAeadContract(Algorithm.XChaCha20, Backend.Managed);

public sealed class ManagedSivTests() : CommittingAeadContract(Algorithm.Siv, Backend.Managed);

public sealed class LibsodiumChaCha20BLAKE2bTests() : LibsodiumAeadContract(Algorithm.ChaCha20);

public sealed class LibsodiumXChaCha20BLAKE2bTests() : LibsodiumAeadContract(Algorithm.XChaCha20);

public sealed class LibsodiumSivTests() : LibsodiumAeadContract(Algorithm.Siv);
