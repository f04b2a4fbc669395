// Another strategy. The parity of the tails in the left half gives a key's lowest bit, and the two halves,
// laid one on the other, make a board of half the size that gives the rest.
#include <algorithm>
#include <iostream>
#include <string>

std::string fold(const std::string& board) {
    const std::size_t half = board.size() / 2;
    std::string folded(half, 'H');
    for (std::size_t cell = 0; cell < half; cell++)
        if (board[cell] != board[half + cell]) folded[cell] = 'T';
    return folded;
}

int lowest_bit(const std::string& board) {
    return std::count(board.begin(), board.begin() + board.size() / 2, 'T') % 2;
}

int key_of(const std::string& board) { return board.size() == 1 ? 0 : lowest_bit(board) + 2 * key_of(fold(board)); }

std::size_t cell_to_flip(const std::string& board, int key) {
    if (board.size() == 1) return 0;
    const std::size_t in_half = cell_to_flip(fold(board), key / 2);
    return lowest_bit(board) == key % 2 ? board.size() / 2 + in_half : in_half;
}

int main() {
    std::ios::sync_with_stdio(false);
    std::cin.tie(nullptr);
    std::string pass, board;
    int boards, key;
    std::cin >> pass >> boards;
    while (boards-- > 0 && std::cin >> board) {
        if (pass == "first" && std::cin >> key)
            std::cout << cell_to_flip(board, key) << '\n';
        else
            std::cout << key_of(board) << '\n';
    }
}
