#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int count;
    if (scanf("%d", &count) != 1) return 1;
    int *numbers = malloc(count * sizeof *numbers);
    for (int at = 0; at < count; at++) {
        if (scanf("%d", &numbers[at]) != 1) exit(1);
    }
    for (int at = count - 1; at >= 0; at--) printf("%d\n", numbers[at]);
    free(numbers);
    return 0;
}
