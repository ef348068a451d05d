$(OBJ)/libworker.a: $(call objects,$(wildcard worker/npu/*.c))
