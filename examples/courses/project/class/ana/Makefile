reverse: src/main.c src/stack.c
	$(CC) -Iinclude -o $@ $^
