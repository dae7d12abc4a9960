# make check      lint, test and figures
# make test       the tests, on the host and on the emulator. WYCHEPROOF_DIR adds Wycheproof's vectors
# make lint       clang-format, clang-tidy, and the assembly through Clang
# make figures    size and speed on a Cortex-M4, against their limits
# make fuzz       libFuzzer, for FUZZ_SECONDS
# make qemu DEVICES=FILE NUMBER=N PORT=P FLASH=FILE [INTERVAL_MS=1000]
#                 the base station, with its UART listening on 127.0.0.1:P. FLASH is made if it is missing, and is
#                 locked while the node runs. The header, the program and QEMU's process ID go to build/node-P

BUILD := build
FUZZ_SECONDS := 600
INTERVAL_MS := 1000
CHACHA_FRAMES := dotnet run -c Release --project ../src/ChaChaFrames.Gateway --

LIBRARY := $(wildcard src/*.c)
ASSEMBLY := $(wildcard src/*.S)
STARTUP := board/startup.c board/semihosting.c
RIG := tests/test.c tests/fake_port.c tests/server.c
TESTS := tests/main.c tests/known_answers.c tests/parser_tests.c tests/node_tests.c tests/counter_tests.c
SHARED := $(wildcard include/*.h src/*.h board/*.h tests/*.h) board/stm32f405.ld Makefile

C99 := -std=c99 -g -Wall -Wextra -Wpedantic -Wconversion -Wshadow -Wundef -Wvla -Wmissing-prototypes -Werror -Iinclude
HOST := $(C99) -Isrc -O1 -fsanitize=address,undefined -fno-sanitize-recover=all
CORTEX_M4 := -mcpu=cortex-m4 -mthumb
ARM_GCC := arm-none-eabi-gcc $(C99) $(CORTEX_M4) -Os -ffunction-sections -fdata-sections \
	-nostartfiles --specs=nano.specs -Wl,--gc-sections
ARM_TESTS := -DON_EMULATOR -Isrc -Iboard -Tboard/stm32f405.ld
SOURCES = $(filter %.c %.S,$^)

.PHONY: check test test-host test-emulator test-handlers test-port lint figures fuzz qemu clean
.DELETE_ON_ERROR:

check: lint test figures
test: test-host test-emulator test-handlers test-port

clean:
	rm -rf $(BUILD)

# ---- On the host ----

$(BUILD)/host/tests: $(TESTS)
$(BUILD)/host/parse-stream: tests/parse_stream.c
$(BUILD)/host/tests $(BUILD)/host/parse-stream: $(LIBRARY) $(RIG) $(SHARED)
	@mkdir -p $(@D)
	@gcc $(HOST) $(SOURCES) -o $@

$(BUILD)/host/fuzz: tests/fuzz.c $(LIBRARY) $(RIG) $(SHARED)
	@mkdir -p $(@D)/corpus
	@clang $(HOST) -fsanitize=fuzzer $(SOURCES) -o $@

FUZZ = $(BUILD)/host/fuzz -max_len=2048 -artifact_prefix=$(BUILD)/host/

test-host: $(BUILD)/host/tests $(BUILD)/host/fuzz
	python3 tests/vectors.py | $<
	$(FUZZ) -seed=1 -runs=5000 2>$(BUILD)/host/fuzz.log || { tail -n 60 $(BUILD)/host/fuzz.log; exit 1; }

fuzz: $(BUILD)/host/fuzz
	$(FUZZ) -max_total_time=$(FUZZ_SECONDS) $(BUILD)/host/corpus

# The headers of the C library for Arm are beside its archives.
NEWLIB = $(dir $(shell arm-none-eabi-gcc -print-file-name=libc.a))../include
ARM_ONLY := $(wildcard board/*.c) tests/processor_tests.c tests/port_tests.c tests/measured.c

lint:
	clang-format --dry-run -Werror include/*.h src/*.[ch] board/*.[ch] tests/*.[ch] tests/handlers/*.c*
	@mkdir -p $(BUILD)/lint && cp tests/example_device.h $(BUILD)/lint/device.h
	clang-tidy --quiet $(filter-out $(ARM_ONLY),$(wildcard src/*.c tests/*.c tests/*/*.c)) -- $(C99) -Isrc
	clang-tidy --quiet $(ARM_ONLY) -- $(C99) --target=arm-none-eabi $(CORTEX_M4) -isystem $(NEWLIB) \
		-DON_EMULATOR -DINTERVAL_MS=1000 -Isrc -Iboard -I$(BUILD)/lint
	cd $(BUILD)/lint && clang --target=arm-none-eabi $(CORTEX_M4) -munaligned-access -Werror -c $(abspath $(ASSEMBLY))

# ---- On the emulator ----

$(BUILD)/cortex-m4/tests.elf: $(LIBRARY) $(ASSEMBLY) $(STARTUP) $(RIG) $(TESTS) tests/processor_tests.c $(SHARED)
	@mkdir -p $(@D)
	@$(ARM_GCC) $(ARM_TESTS) $(SOURCES) -o $@

test-emulator: $(BUILD)/cortex-m4/tests.elf
	python3 tests/vectors.py | timeout 300 board/emulate $< -serial null -icount shift=0

test-handlers:
	@tests/handlers/check $(BUILD)/handlers $(ARM_GCC) $(ARM_TESTS) $(LIBRARY) $(ASSEMBLY) $(STARTUP) $(RIG) \
		tests/handlers/main.c

# port_tests.c includes the port.
$(BUILD)/cortex-m4/port.elf: tests/port_tests.c tests/test.c board/port.c $(STARTUP) $(SHARED)
	@mkdir -p $(@D)
	@$(ARM_GCC) $(ARM_TESTS) $(filter-out board/port.c,$(SOURCES)) -o $@

test-port: $(BUILD)/cortex-m4/port.elf
	FLASH_FILE=$(BUILD)/cortex-m4/port.flash timeout 60 board/emulate $< -serial null

$(BUILD)/portable/%: ARM_GCC += -DCF_PORTABLE

# The library alone, and the AEAD alone, each with what it takes from the C library.
$(BUILD)/%/library.elf: $(LIBRARY) $(ASSEMBLY) $(SHARED)
	@mkdir -p $(@D)
	@$(ARM_GCC) $(SOURCES) -Wl,-e,cf_start,--gc-keep-exported,--unresolved-symbols=ignore-all -o $@

$(BUILD)/%/aead.elf: src/aead.c src/kernels_portable.c $(ASSEMBLY) $(SHARED)
	@mkdir -p $(@D)
	@$(ARM_GCC) $(SOURCES) -Wl,-e,cf_aead_encrypt,-u,cf_aead_decrypt -o $@

$(BUILD)/%/measured.elf: tests/measured.c tests/test.c $(LIBRARY) $(ASSEMBLY) $(STARTUP) $(SHARED)
	@mkdir -p $(@D)
	@$(ARM_GCC) $(ARM_TESTS) $(SOURCES) -o $@

figures: $(foreach path,cortex-m4 portable,$(addprefix $(BUILD)/$(path)/,library.elf aead.elf measured.elf))
	@python3 tests/figures.py $(BUILD)

# ---- The base station ----

# The shell reads these from its environment, so a path may hold spaces or quotes. A relative one starts from where make
# was called, and not from the folder of -C.
export DEVICES NUMBER PORT FLASH
export CALLER := $(PWD)
from_caller = "$$(case $$$1 in (/*) ;; (*) printf %s/ "$$CALLER" ;; esac)$$$1"

# The header and the program hold the key, so their folder is its owner's alone.
NODE = $(BUILD)/node-$(PORT)

qemu:
	$(foreach name,DEVICES NUMBER PORT FLASH,$(if $($(name)),,\
		$(error $(name) is missing: make qemu DEVICES=FILE NUMBER=N PORT=P FLASH=FILE)))
	@[ "$$PORT" -ge 1 -a "$$PORT" -le 65535 ] 2>/dev/null || { echo "PORT must be 1 to 65535." >&2; exit 2; }
	@mkdir -p $(BUILD) && mkdir -p -m 700 $(NODE)
	@$(CHACHA_FRAMES) header --devices $(call from_caller,DEVICES) --number "$$NUMBER" -o $(NODE)/device.h --force
	@umask 077 && $(ARM_GCC) -DINTERVAL_MS=$(INTERVAL_MS) -I$(NODE) -Tboard/stm32f405.ld \
		$(LIBRARY) $(ASSEMBLY) $(wildcard board/*.c) -o $(NODE)/node.elf
	@FLASH_FILE=$(call from_caller,FLASH) exec board/emulate $(NODE)/node.elf -pidfile $(NODE)/qemu.pid \
		-serial tcp:127.0.0.1:$(PORT),server=on,wait=off,nodelay=on
