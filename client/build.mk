CLIENT := $(OBJ)/libclient.a
CLIENT_LIBS = $(call libraries,libcurl libarchive libsodium)

$(CLIENT): $(call objects,$(filter-out client/main.c,$(wildcard client/*.c client/*/*.c)))
	rm -f $@ && $(AR) rcs $@ $^

all: $(BIN)/npuctl
$(BIN)/npuctl: LIBS = $(CLIENT_LIBS)
$(BIN)/npuctl: $(OBJ)/client/main.o $(CLIENT) $(COMMON)
	$(link)

$(call unit_programs,client): LIBS = $(CLIENT_LIBS)
$(call unit_programs,client): $(CLIENT)
