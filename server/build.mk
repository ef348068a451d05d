all: $(BIN)/npud
$(BIN)/npud: LIBS = $(call libraries,libmicrohttpd libuv sqlite3 libsodium inih)
$(BIN)/npud: $(call objects,$(wildcard server/*.c server/*/*.c)) $(COMMON)
	$(link)

# What EMBED_TEXT takes in.
$(OBJ)/server/api/system.o: server/api/openapi.json
$(OBJ)/server/pages/html.o: web/plain.css
$(OBJ)/server/store/migrate.o: $(wildcard server/store/migrations/*.sql)
