#include <stdio.h>

int main(void) {
    int a, b, c, median;
    printf("Enter three numbers: ");
    scanf("%d %d %d", &a, &b, &c);
    if ((b < a && a < c) || (c < a && a < b)) median = a;
    else if ((a < b && b < c) || (c < b && b < a)) median = b;
    else if ((a < c && c < b) || (b < c && c < a)) median = c;
    printf("%d\n", median);
    return 0;
}
