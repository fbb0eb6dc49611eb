//! A cache that is bounded in bytes.

use std::hash::Hash;
use std::sync::Arc;

use lru::LruCache;
use parking_lot::Mutex;

pub struct Cache<K, V> {
    capacity: usize,
    held: Mutex<Held<K, V>>,
}

struct Held<K, V> {
    values: LruCache<K, (Arc<V>, usize)>,
    bytes: usize,
}

impl<K: Hash + Eq, V> Cache<K, V> {
    pub fn new(capacity: usize) -> Self {
        Self { capacity, held: Mutex::new(Held { values: LruCache::unbounded(), bytes: 0 }) }
    }

    pub fn get(&self, key: &K) -> Option<Arc<V>> {
        self.held.lock().values.get(key).map(|(value, _)| Arc::clone(value))
    }

    /// Keeps `value`, dropping the least recently used ones to make room. One that could never fit is not kept.
    pub fn put(&self, key: K, value: Arc<V>, bytes: usize) {
        if bytes > self.capacity {
            return;
        }
        let mut held = self.held.lock();
        held.bytes += bytes;
        if let Some((_, replaced)) = held.values.put(key, (value, bytes)) {
            held.bytes -= replaced;
        }
        while held.bytes > self.capacity
            && let Some((_, (_, dropped))) = held.values.pop_lru()
        {
            held.bytes -= dropped;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_least_recently_used_makes_room() {
        let cache = Cache::new(10);
        cache.put("old", Arc::new(()), 4);
        cache.put("used", Arc::new(()), 4);
        cache.put("used", Arc::new(()), 5);
        assert!(cache.get(&"old").is_some() && cache.get(&"used").is_some());
        cache.put("new", Arc::new(()), 4);
        cache.put("huge", Arc::new(()), 11);
        let kept = ["old", "used", "new", "huge"].map(|key| cache.get(&key).is_some());
        assert_eq!(kept, [false, true, true, false]);
    }
}
