//! The swapping method.

/// The fewest swaps that turn one table into another: the cells less the cycles of the permutation between them.
/// A swap splits one cycle or joins two, and at the end every cell is a cycle of its own.
pub(crate) fn fewest_swaps(from: &[usize], to: &[usize]) -> usize {
    let mut replacement = vec![None; from.len() + 1];
    from.iter().zip(to).for_each(|(&old, &new)| replacement[old] = Some(new));
    let mut cycles = 0;
    for &first in from {
        cycles += usize::from(replacement[first].is_some());
        let mut number = first;
        while let Some(next) = replacement[number].take() {
            number = next;
        }
    }
    from.len() - cycles
}
