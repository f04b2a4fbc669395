#include <stdio.h>
#include <string.h>

int main(int argc, char **argv) {
    char line[200];
    FILE *file = fopen(argv[2], "r");
    while (fgets(line, sizeof line, file)) {
        if (strstr(line, argv[1])) fputs(line, stdout);
    }
    return 0;
}
