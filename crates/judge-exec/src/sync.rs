use std::sync::{Mutex, MutexGuard, PoisonError};

/// No mutex in this crate guards anything that a panic could leave half changed.
pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
