//! Working through long lists without allocating.

/// How many items are handled together, so that their reads from memory overlap.
pub(crate) const BATCH: usize = 64;

/// Makes room for `capacity` elements in all.
pub(crate) fn reserve_total<T>(list: &mut Vec<T>, capacity: usize) {
    list.reserve_exact(capacity.saturating_sub(list.len()));
}

/// One number that sorts as the two do.
pub(crate) fn joined(high: u32, low: u32) -> u64 {
    u64::from(high) << 32 | u64::from(low)
}

pub(crate) fn halves(joined: u64) -> (u32, u32) {
    ((joined >> 32) as u32, joined as u32)
}

/// Visits the places of the items that `keep` accepts, in order and in batches. It does not branch
/// on the answer, which cannot be predicted.
#[inline]
pub(crate) fn sift<T>(items: &[T], keep: impl Fn(&T) -> bool, mut visit: impl FnMut(&[u32])) {
    let (mut batch, mut count) = ([0; BATCH], 0);
    for (at, item) in (0..).zip(items) {
        batch[count] = at;
        count += usize::from(keep(item));
        if count == BATCH {
            visit(&batch[..std::mem::take(&mut count)]);
        }
    }
    visit(&batch[..count]);
}
