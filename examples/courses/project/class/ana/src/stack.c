#include "stack.h"

#include <stdlib.h>

void push(struct node **top, int value) {
    struct node *node = malloc(sizeof *node);
    *node = (struct node){value, *top};
    *top = node;
}

int pop(struct node **top) {
    struct node node = **top;
    free(*top);
    *top = node.below;
    return node.value;
}
