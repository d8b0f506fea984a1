# Builds accir's C libraries, and installs them with their header and pkg-config file.

PREFIX ?= /usr/local
PROFILE ?= release
CARGO_TARGET_DIR ?= ../../target

built = $(CARGO_TARGET_DIR)/$(patsubst dev,debug,$(PROFILE))
root = $(DESTDIR)$(abspath $(PREFIX))
version = $(lastword $(subst @, ,$(shell cargo pkgid)))

.PHONY: all install

all:
	cargo rustc --locked --profile $(PROFILE) --crate-type staticlib,cdylib -- \
		-C link-arg=-Wl,-soname,libaccir.so

install: all
	install -D -m 644 include/accir.h "$(root)/include/accir.h"
	install -D -m 644 "$(built)/libaccir_c.a" "$(root)/lib/libaccir.a"
	install -D -m 755 "$(built)/libaccir_c.so" "$(root)/lib/libaccir.so"
	install -d "$(root)/lib/pkgconfig"
	sed -e 's|@PREFIX@|$(abspath $(PREFIX))|' -e 's|@VERSION@|$(version)|' accir.pc.in \
		> "$(root)/lib/pkgconfig/accir.pc"
