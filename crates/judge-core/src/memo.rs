//! Work that many tasks need, and that only one of them should do.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::time::Duration;

use tokio::sync::OnceCell;
use tokio::time::Instant;

use crate::JudgeError;

/// After this long the machine is looked at again, so that a server notices a compiler that was upgraded.
const VALUE_LIFETIME: Duration = Duration::from_secs(300);
/// Long enough that a class does not meet one fault again for each student, and short enough that a mend soon counts.
const ERROR_LIFETIME: Duration = Duration::from_secs(60);

/// Works a value out once, however many tasks ask for it at the same time, and forgets it after a while.
pub(crate) struct Memo<K, V>(Mutex<HashMap<K, Arc<OnceCell<Entry<V>>>>>);

struct Entry<V> {
    result: Result<V, JudgeError>,
    expires: Instant,
}

impl<K, V> Default for Memo<K, V> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<K: Hash + Eq, V: Clone> Memo<K, V> {
    /// If the task that does the work is cancelled, one that waits takes over.
    pub(crate) async fn get(&self, key: K, make: impl Future<Output = Result<V, JudgeError>>) -> Result<V, JudgeError> {
        let cell = self.live_cells().entry(key).or_default().clone();
        let work = async {
            let result = make.await;
            let lifetime = if result.is_ok() { VALUE_LIFETIME } else { ERROR_LIFETIME };
            Entry { result, expires: Instant::now() + lifetime }
        };
        cell.get_or_init(|| work).await.result.clone()
    }

    /// Whether the value has been asked for, and is not there yet.
    pub(crate) fn is_pending(&self, key: &K) -> bool {
        self.live_cells().get(key).is_some_and(|cell| !cell.initialized())
    }

    /// Drops what has expired, and the empty cells that nobody waits at.
    fn live_cells(&self) -> MutexGuard<'_, HashMap<K, Arc<OnceCell<Entry<V>>>>> {
        let mut cells = locked(&self.0);
        let now = Instant::now();
        cells.retain(|_, cell| cell.get().map_or(Arc::strong_count(cell) > 1, |entry| now < entry.expires));
        cells
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Runs work that blocks on another thread.
pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> T + Send + 'static) -> T {
    match tokio::task::spawn_blocking(work).await {
        Ok(value) => value,
        Err(failure) if failure.is_panic() => std::panic::resume_unwind(failure.into_panic()),
        // The process is shutting down, and is about to drop this task too.
        Err(_) => std::future::pending().await,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[tokio::test(start_paused = true)]
    async fn an_error_is_forgotten_sooner_than_a_value_and_neither_stays() {
        let memo = Memo::default();
        let get = async |value: u32| memo.get("key", async { Ok(value) }).await.ok();
        memo.get("key", async { Err(JudgeError::Usage("broken".into())) }).await.unwrap_err();
        assert_eq!(get(1).await, None);
        tokio::time::advance(ERROR_LIFETIME).await;
        assert_eq!(get(2).await, Some(2));
        tokio::time::advance(ERROR_LIFETIME).await;
        assert_eq!(get(3).await, Some(2));
        tokio::time::advance(VALUE_LIFETIME).await;
        assert!(memo.live_cells().is_empty());
    }
}
