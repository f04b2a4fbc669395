#include <stdio.h>

#include "stack.h"

int main(void) {
    struct node *top = NULL;
    for (int value; scanf("%d", &value) == 1;) push(&top, value);
    while (top) printf("%d ", pop(&top));
}
