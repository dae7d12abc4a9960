"""figures.py BUILD: prints what the library costs on a Cortex-M4, and fails if that passes a limit or if the
instructions that run depend on a secret.

Instructions are counted in QEMU's trace, with set-up, wiping and 7 bytes of associated data. The frames have 52 bytes,
as the example in docs/firmware.md does, and go through a port that does next to nothing. The write includes the ring
buffer, the parser and a flash record. The estimate of cycles leaves out flash wait states, unaligned accesses and
stalls on an address. Sizes include what the code takes from newlib-nano. Stack is the deepest use of painted memory."""
import re
import subprocess
import sys
import tempfile
from collections import namedtuple
from pathlib import Path

EMULATE = Path(__file__).resolve().parents[1] / "board" / "emulate"
PATHS = "cortex-m4", "portable"
CONDITION = "(eq|ne|cs|cc|mi|pl|vs|vc|hi|ls|ge|lt|gt|le)?"

Instruction = namedtuple("Instruction", "size mnemonic operands")
Cost = namedtuple("Cost", "instructions fewest_cycles most_cycles stack")


def output_of(*command):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def disassemble(program):
    listing = output_of("arm-none-eabi-objdump", "-d", program)
    lines = re.findall(r"^ *([0-9a-f]+):\t([0-9a-f ]+)\t(\w+)\S*\t?(.*)$", listing, re.MULTILINE)
    return {int(address, 16): Instruction(2 * len(code.split()), *rest) for address, code, *rest in lines}


def trace(program):
    """Yields the name, the stack in use and the addresses of the instructions of each call that measured.c makes."""
    with tempfile.NamedTemporaryFile("r") as log:
        options = "-serial", "null", "-singlestep", "-d", "exec,nochain", "-D", log.name
        run = subprocess.run([EMULATE, program, *options], stderr=subprocess.PIPE, text=True, timeout=300, check=False)
        if run.returncode != 0:
            sys.exit(run.stderr)
        stretches = [[]]
        for address, function in re.findall(r"\[\w+/(\w+)/\w+/\w+\] (\w*)", log.read()):
            if function == "mark":
                stretches.append([])
            else:
                stretches[-1].append(int(address, 16))
    for (name, stack), addresses in zip(re.findall(r"^(.+):(\d+)$", run.stderr, re.M), stretches[1::2], strict=True):
        yield name, int(stack), addresses


def cycles(instruction, previous, jumps):
    """The fewest and the most, by section 3.3 of Arm's Cortex-M4 Technical Reference Manual (DDI 0439D)."""
    def is_a(pattern, candidate=instruction):
        return re.fullmatch(f"({pattern}){CONDITION}", candidate.mnemonic)

    load, store = "ldr(s?[bh])?", "str[bh]?"
    fewest = most = 1
    if is_a("push|pop|(ldm|stm)(ia|db)?"):
        fewest = most = 2 + instruction.operands.split("{")[1].count(",")
    elif is_a("ldrd|strd"):
        fewest = most = 3
    elif is_a(f"{load}|{store}"):
        # It overlaps a load before it, and a store with a constant offset overlaps whatever follows.
        overlaps = is_a(load, previous) or (is_a(store) and re.search(r"\[\w+(, #-?\d+)?\]", instruction.operands))
        fewest, most = 1 if overlaps else 2, 2
    elif is_a("mla|mls|tb[bh]"):
        most = 2
    elif is_a("[su]div"):
        sys.exit("A division ran, and its time depends on its operands.")
    return (fewest + 1, most + 3) if jumps else (fewest, most)


def measure(program):
    code, runs, costs = disassemble(program), {}, {}
    for name, stack, addresses in trace(program):
        runs.setdefault(name, []).append(addresses)
        if name not in costs:
            steps = zip(addresses, addresses[1:], addresses[2:])
            each = [cycles(code[at], code[before], after != at + code[at].size) for before, at, after in steps]
            costs[name] = Cost(len(addresses), *map(sum, zip(*each)), stack)
    varying = [name for name, traces in runs.items() if any(other != traces[0] for other in traces)]
    if varying != ["control"]:
        sys.exit(f"In {program}, only the control should vary with its secrets, and these did: {varying}")
    return costs


def sizes(image):
    """Flash and RAM."""
    text, data, bss = map(int, output_of("arm-none-eabi-size", image).splitlines()[1].split()[:3])
    return text + data, data + bss


def figures(folder):
    """Yields rows of a title, a figure and its limit."""
    costs = measure(folder / "measured.elf")
    for name in "encrypt 64", "encrypt 1024", "encrypt 4096", "decrypt 4096":
        verb, length = name.split()
        limit = 22 if length == "4096" else None
        yield f"Instructions a byte to {verb} {int(length):,} bytes", costs[name].instructions / int(length), limit
    bulk = costs["encrypt 4096"]
    estimate = f"{bulk.fewest_cycles / 4096:.1f} to {bulk.most_cycles / 4096:.1f}"
    yield "Estimated cycles a byte to encrypt 4,096 bytes", estimate, None
    yield "AEAD: bytes of code", sizes(folder / "aead.elf")[0], 2048
    yield "AEAD: bytes of stack", max(cost.stack for name, cost in costs.items() if name[-1].isdigit()), 400

    for name, title in ("reading", "One reading's frame"), ("write", "One write and its reply"):
        cost = costs[name]
        yield f"{title}: instructions", cost.instructions, None
        yield f"{title}: estimated cycles", f"{cost.fewest_cycles:,} to {cost.most_cycles:,}", None
    flash, ram = sizes(folder / "library.elf")
    stack = max(cost.stack for cost in costs.values())
    yield "Library: bytes of flash", flash, 6 * 1024 - 1
    yield "Library: bytes of static RAM", ram, None
    yield "Library: bytes of RAM with the stack", ram + stack, 2 * 1024 - 1


def show(figure):
    return {int: "{:,}", float: "{:.1f}", str: "{}", type(None): ""}[type(figure)].format(figure)


rows = list(zip(*(figures(Path(sys.argv[1], path)) for path in PATHS)))
print("| | Cortex-M4 path | Portable C | Limit |\n|---|---|---|---|")
for (title, tuned, limit), (_, portable, _) in rows:
    print(f"| {title} | {show(tuned)} | {show(portable)} | {show(limit)} |")
print("\nOn both paths, 16 keys and messages of one length ran the same instructions in the same order.")
print("Cycles are an estimate from documented timings, with no wait states. Nothing has run on a real board.")
over = [title for (title, figure, limit), _ in rows if limit and figure > limit]
if over:
    sys.exit("Past the limit: " + "; ".join(over))
