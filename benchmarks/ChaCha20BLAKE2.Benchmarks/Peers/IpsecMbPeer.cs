using System.Runtime.InteropServices;
using System.Runtime.Intrinsics.X86;
using System.Security.Cryptography;
using static Benchmarks.Inputs;

namespace Benchmarks;

/// <summary>Intel's ipsec-mb, by its unchecked jobs. It takes AVX-512 only if this process may.</summary>
internal sealed unsafe partial class IpsecMbPeer
{
    private const string Name = "ipsec-mb", Library = "libIPSec_MB.so.1";
    private const int TagSize = 16;

    // The layout of Job and these numbers are from the header of release 1.3, so no other release is called.
    private const int Release = 0x0103;
    private const int CipherChaCha20Poly1305 = 19, AuthChaCha20Poly1305 = 29, Encrypting = 1, Decrypting = 2;
    private const int HashThenCipher = 2, Completed = 3;

    private readonly nint _manager = alloc_mb_mgr(flags: 0);

    // With no GC transition, a call costs what it costs a C program.
    private readonly delegate* unmanaged[SuppressGCTransition]<nint, Job*> _nextJob, _submitJob;

    private IpsecMbPeer(string instructions)
    {
        nint library = NativeLibrary.Load(Library);
        ((delegate* unmanaged<nint, void>)Export("init_mb_mgr"))(_manager);
        _nextJob = (delegate* unmanaged[SuppressGCTransition]<nint, Job*>)Export("get_next_job");
        _submitJob = (delegate* unmanaged[SuppressGCTransition]<nint, Job*>)Export("submit_job_nocheck");

        nint Export(string function) => NativeLibrary.GetExport(library, $"{function}_{instructions}");
    }

    public static bool IsPresent { get; } =
        Avx2.IsSupported && NativeLibrary.TryLoad(Library, out _) && imb_get_version() >> 8 == Release;

    public static string Version => IsPresent ? Marshal.PtrToStringUTF8(imb_get_version_str())! : "absent";

    public static Contender ChaCha20Poly1305
    {
        get
        {
            string instructions = Avx512F.IsSupported ? "avx512" : "avx2";
            IpsecMbPeer? peer = IsPresent ? new(instructions) : null;
            Contender contender = Contender.Aead(
                "ChaCha20-Poly1305",
                Name,
                TagSize,
                (output, input) => peer!.Run(Encrypting, output, input, input.Length, output.AsSpan(^TagSize..)),
                (output, input) => peer!.Decrypt(output, input));
            return contender with { IsPresent = IsPresent };
        }
    }

    /// <summary>The library leaves the comparison to its caller, who gets the quickest one here.</summary>
    private void Decrypt(byte[] output, byte[] input)
    {
        Span<byte> tag = stackalloc byte[TagSize];
        Run(Decrypting, output, input, output.Length, tag);
        if (!tag.SequenceEqual(input.AsSpan(^TagSize..)))
        {
            throw new CryptographicException("ipsec-mb computed another tag.");
        }
    }

    private void Run(int direction, byte[] output, byte[] input, int size, Span<byte> tag)
    {
        fixed (byte* to = output, from = input, tagBytes = tag, key = Key, nonce = Nonce12, ad = AssociatedData)
        {
            Job* job = _nextJob(_manager);
            job->EncryptionKey = job->DecryptionKey = key;
            job->KeySize = 32;
            job->Source = from;
            job->Destination = to;
            job->CipherOffset = job->HashOffset = 0;
            job->CipherSize = job->HashSize = size;
            job->Nonce = nonce;
            job->NonceSize = 12;
            job->Tag = tagBytes;
            job->TagSize = TagSize;
            job->AssociatedData = ad;
            job->AssociatedDataSize = AssociatedData.Length;
            job->Cipher = CipherChaCha20Poly1305;
            job->Direction = direction;
            job->Hash = AuthChaCha20Poly1305;
            job->Order = HashThenCipher;
            if (_submitJob(_manager) != job || job->Status != Completed)
            {
                throw new CryptographicException("ipsec-mb did not complete the job.");
            }
        }
    }

    [LibraryImport(Library)]
    private static partial int imb_get_version();

    [LibraryImport(Library)]
    private static partial nint imb_get_version_str();

    [LibraryImport(Library)]
    private static partial nint alloc_mb_mgr(long flags);

    /// <summary>The start of IMB_JOB. The manager owns the memory.</summary>
    [StructLayout(LayoutKind.Sequential)]
    private struct Job
    {
        public byte* EncryptionKey, DecryptionKey;
        public long KeySize;
        public byte* Source, Destination;
        public long CipherOffset, CipherSize, HashOffset, HashSize;
        public byte* Nonce;
        public long NonceSize;
        public byte* Tag;
        public long TagSize;
        public byte* AssociatedData;
        public long AssociatedDataSize;
        public nint Context;
        public int Status, Cipher, Direction, Hash, Order;
    }
}
