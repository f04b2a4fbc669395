// Wrong: keeps the board in 32 bits, so half of a chessboard is lost.
#include <cstdio>

int main() {
    char pass[7], board[65];
    int boards;
    if (std::scanf("%6s %d", pass, &boards) != 2) return 1;
    while (boards-- > 0) {
        int key = 0;
        if (std::scanf("%64s", board) != 1 || (pass[0] == 'f' && std::scanf("%d", &key) != 1)) return 1;
        unsigned heads = 0;
        for (int cell = 0; board[cell]; cell++)
            if (board[cell] == 'H') heads |= 1ULL << cell;
        for (int cell = 0; heads; cell++, heads >>= 1)
            if (heads & 1) key ^= cell;
        std::printf("%d\n", key);
    }
}
