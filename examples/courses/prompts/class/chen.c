#include <conio.h>
#include <stdio.h>

void main() {
    int a, b, c;
    printf("Enter three numbers: ");
    scanf_s("%d %d %d", &a, &b, &c);
    if ((a - b) * (c - a) >= 0) printf("%d\n", a);
    else if ((b - a) * (c - b) >= 0) printf("%d\n", b);
    else printf("%d\n", c);
    getch();
}
