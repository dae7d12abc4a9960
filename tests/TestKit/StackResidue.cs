using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;

namespace TestKit;

/// <summary>
/// Looks at the stack that a call has left behind. The same call runs under two secrets, so whatever derives from a
/// secret shows as a difference, in any form: a key, its limbs, keystream, or the state between two rounds.
/// </summary>
public static unsafe class StackResidue
{
    private const int Depth = 32 * 1024;
    private const int Runs = 12;

    /// <summary>A message for each kernel and each shape of a last pass.</summary>
    public static int[] Lengths => [0, 20, 64, 100, 250, 400, 576, 700, 900, 1024, 1400, 1700, 2100, 4200, 20_000];

    /// <summary>The size of a frame, and what a function may leave in it, differ with the calling convention.</summary>
    public static void SkipUnlessPromised() => Assert.SkipUnless(
        OperatingSystem.IsLinux() && RuntimeInformation.ProcessArchitecture == Architecture.X64,
        "A clean stack is promised only on Linux x64.");

    public static void AssertClean(Action<int> choose, Action call, string what)
    {
        // While the runtime replaces a method's code, its stubs save registers. That passes, and a leak does not.
        int[] traces = Traces(choose, call);
        for (int retry = 0; retry < 5 && traces.Length > 0; retry++)
        {
            Thread.Sleep(100 << retry);
            traces = Traces(choose, call);
        }

        Assert.True(traces.Length == 0, $"{what}: the secret shows at depths {string.Join(", ", traces)}.");
    }

    /// <summary>The depths, in bytes, of the 32-bit words that follow the secret.</summary>
    /// <param name="choose">Sets up secret 0 or 1, at the same addresses, and all that goes with it.</param>
    /// <param name="call">Uses the secret.</param>
    public static int[] Traces(Action<int> choose, Action call)
    {
        // The first call may be compiled on this stack.
        choose(0);
        call();

        // The runtime leaves words of its own, such as the address of a new array. Those do not repeat.
        uint[][] stacks = [.. Enumerable.Range(0, Runs).Select(_ => new uint[Depth / 4])];
        for (int run = 0; run < Runs; run++)
        {
            choose(run % 2);
            Record(stacks[run], call);
        }

        return [.. Enumerable.Range(0, Depth / 4).Where(at => Follows(stacks, at)).Select(at => Depth - (4 * at))];
    }

    /// <summary>Whether a word has one value under each secret, in all runs but one that a signal may spoil.</summary>
    private static bool Follows(uint[][] stacks, int at)
    {
        // Each window of four runs is looked at, and a spoiled run is in four of them.
        int repeats = 0;
        for (int run = 3; run < Runs; run++)
        {
            bool alternates = stacks[run][at] != stacks[run - 1][at];
            bool both = stacks[run][at] == stacks[run - 2][at] && stacks[run - 1][at] == stacks[run - 3][at];
            repeats += alternates && both ? 1 : 0;
        }

        return repeats >= Runs - 3 - 4;
    }

    /// <summary>Makes no call but the one, since another would write over what it left.</summary>
    [MethodImpl(MethodImplOptions.NoInlining | MethodImplOptions.AggressiveOptimization)]
    private static void Record(uint[] copy, Action call)
    {
        uint* dead = Clear();
        Descend(call);
        for (int i = 0; i < copy.Length; i++)
        {
            copy[i] = dead[i];
        }
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    private static uint* Clear()
    {
        uint* dead = stackalloc uint[Depth / 4];
        new Span<uint>(dead, Depth / 4).Clear();
        return dead;
    }

    /// <summary>Starts the call below the top of what <see cref="Clear"/> has cleared.</summary>
    [MethodImpl(MethodImplOptions.NoInlining)]
    private static void Descend(Action call)
    {
        Span<byte> margin = stackalloc byte[512];
        margin.Clear();
        call();
        margin.Clear();
    }
}
