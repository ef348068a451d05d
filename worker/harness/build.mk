$(OBJ)/libworker.a: $(OBJ)/worker/harness/status.o
