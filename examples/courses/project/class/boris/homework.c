#include <stdio.h>
#include <stdlib.h>

int main(void) {
    int *items = malloc(100 * sizeof(int));
    int count = 0;
    while (scanf("%d", &items[count]) == 1) count++;
    while (count > 0) printf("%d ", items[--count]);
    return 0;
}
