CFLAGS = -Wall -Wextra -Iinclude

program: $(wildcard *.c src/*.c)
	$(CC) $(CFLAGS) -o $@ $^
