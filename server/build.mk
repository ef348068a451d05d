all: $(BIN)/npud
$(BIN)/npud: LIBS = -lcsv $(call libraries,libcurl) \
	$(call libraries,libmicrohttpd libuv sqlite3 libsodium libarchive inih gio-2.0 libqrencode)
$(BIN)/npud: $(call objects,$(wildcard server/*.c server/*/*.c)) $(COMMON)
	$(link)

# What EMBED_TEXT takes in.
$(OBJ)/server/routes/description.o: server/routes/description.json
$(OBJ)/server/pages/app.o: web/plain.css web/icon.svg
$(OBJ)/server/store/migrate.o: $(wildcard server/store/migrations/*.sql) $(OBJ)/server/store/002.sql
$(OBJ)/server/store/migrate.o: EXTRA_FLAGS = -Wa,-I$(OBJ)/server/store
$(OBJ)/server/store/002.sql: $(sort $(wildcard server/store/migrations/002/*.sql))
	mkdir -p $(@D) && cat $^ >$@

$(call unit_programs,server): $(call objects,server/schedule/turns.c server/schedule/offer.c server/webhooks/webhook_address.c \
	server/access/throttle.c server/http/lane.c)
$(call unit_programs,server): LIBS += $(call libraries,gio-2.0 libuv)
