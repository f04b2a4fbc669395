struct node {
    int value;
    struct node *below;
};

void push(struct node **top, int value);
int pop(struct node **top);
