//! Sorting, for code that is not the search's inner loop.
//!
//! The standard sort is compiled anew for each type and key, and its copies were a twentieth of the page's download. So
//! in WebAssembly all share one, which sorts indexes.

use std::cmp::Ordering;

pub(crate) fn sort<T: Ord>(items: &mut [T]) {
    if cfg!(target_family = "wasm") { shared(items, T::cmp) } else { items.sort_unstable() }
}

/// Items with equal keys keep their order.
pub(crate) fn sort_by_key<T, K: Ord>(items: &mut [T], key: impl Fn(&T) -> K) {
    if cfg!(target_family = "wasm") {
        shared(items, |a, b| key(a).cmp(&key(b)))
    } else {
        items.sort_by_key(key)
    }
}

#[inline(never)]
fn shared<T>(items: &mut [T], compare: impl Fn(&T, &T) -> Ordering) {
    for (place, other) in swaps(items.len(), &|a, b| compare(&items[a], &items[b])).into_iter().enumerate() {
        items.swap(place, other);
    }
}

/// For each place in turn, the one to swap it with.
#[inline(never)]
fn swaps(count: usize, compare: &dyn Fn(usize, usize) -> Ordering) -> Vec<usize> {
    let mut sources = Vec::from_iter(0..count);
    sources.sort_unstable_by(|&a, &b| compare(a, b).then(a.cmp(&b)));
    for place in 0..count {
        // An item that stood in an earlier place has been swapped on from there.
        while sources[place] < place {
            sources[place] = sources[sources[place]];
        }
    }
    sources
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_shared_sort_is_the_stable_one() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in 0..200 {
            let mut items = Vec::from_iter((0..count).map(|place| (random.u8(..20), place)));
            let mut expected = items.clone();
            expected.sort_by_key(|item| item.0);
            super::shared(&mut items, |a, b| a.0.cmp(&b.0));
            assert_eq!(items, expected);
        }
    }
}
