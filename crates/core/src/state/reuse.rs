//! Hands a large buffer on from one game to the next. Freeing megabytes and taking them anew fragments wasm's heap,
//! which never shrinks.

/// An empty list of exactly `capacity`, in the memory of `old` if that is the same size.
pub(crate) fn reuse<T>(old: &mut Vec<T>, capacity: usize) -> Vec<T> {
    let kept = Some(std::mem::take(old)).filter(|list| list.capacity() == capacity);
    let mut list = kept.unwrap_or_else(|| Vec::with_capacity(capacity));
    list.clear();
    list
}
