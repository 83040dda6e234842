//! Counting, ranking and listing the orders of the numbers from 1 up.

use crate::Tile;

/// `n!`, if it fits in 64 bits.
pub fn factorial(n: usize) -> Option<u64> {
    (1..=n as u64).try_fold(1u64, u64::checked_mul)
}

/// The place of an order of `1..=len` in dictionary order, from 0.
pub(crate) fn rank(order: impl Iterator<Item = Tile>, len: usize) -> usize {
    let (mut rank, mut used) = (0, 0u32);
    for (place, item) in order.enumerate() {
        let smaller_used = (used & ((1 << item) - 1)).count_ones() as usize;
        rank = rank * (len - place) + usize::from(item) - 1 - smaller_used;
        used |= 1 << item;
    }
    rank
}

/// The inverse of [`rank`].
pub(crate) fn unrank(mut rank: usize, len: usize) -> Vec<Tile> {
    let mut order = vec![0; len];
    for place in (0..len).rev() {
        let item = (rank % (len - place)) as Tile + 1;
        rank /= len - place;
        order[place] = item;
        for later in &mut order[place + 1..] {
            *later += Tile::from(*later >= item);
        }
    }
    order
}

/// Steps to the next order in the dictionary. The last wraps round to the first and returns false.
pub(crate) fn next_order(order: &mut [Tile]) -> bool {
    let Some(pivot) = order.windows(2).rposition(|pair| pair[0] < pair[1]) else {
        order.reverse();
        return false;
    };
    let larger = order
        .iter()
        .rposition(|&item| item > order[pivot])
        .unwrap_or(pivot);
    order.swap(pivot, larger);
    order[pivot + 1..].reverse();
    true
}

/// The number of pairs in which the larger comes first, among distinct items of at most `highest`.
pub(crate) fn inversions(mut items: impl Iterator<Item = Tile> + Clone, highest: usize) -> usize {
    let mut count = 0;
    if highest < 32 {
        // A survey does this for every order, so small boards keep the earlier items in a word.
        let mut earlier = 0u32;
        for item in items {
            count += (earlier >> item).count_ones() as usize;
            earlier |= 1 << item;
        }
    } else {
        while let Some(item) = items.next() {
            count += items.clone().filter(|&later| later < item).count();
        }
    }
    count
}

/// Whether the number of [`inversions`] is odd.
pub(crate) fn is_odd(items: impl Iterator<Item = Tile> + Clone, highest: usize) -> bool {
    if highest >= 32 {
        return inversions(items, highest) % 2 == 1;
    }
    // Exclusive or keeps the parity of a total of bits, so they need counting only once.
    let (mut earlier, mut larger) = (0u32, 0);
    for item in items {
        larger ^= earlier >> item;
        earlier |= 1 << item;
    }
    larger.count_ones() % 2 == 1
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn ranks_follow_the_dictionary() {
        let mut order = vec![1, 2, 3, 4, 5];
        for place in 0..120 {
            assert_eq!(rank(order.iter().copied(), 5), place);
            assert_eq!(unrank(place, 5), order);
            assert_eq!(
                inversions(order.iter().copied(), 5),
                inversions(order.iter().copied(), 99)
            );
            assert_eq!(next_order(&mut order), place < 119);
        }
        assert_eq!(order, [1, 2, 3, 4, 5]);
    }
}
