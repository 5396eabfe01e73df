//! A value worked out in the background, and worked out again whenever what it depends on has changed.

use std::thread::JoinHandle;

pub(super) struct Derived<Key, Value> {
    /// With no value if working it out failed.
    done: Option<(Key, Option<Value>)>,
    running: Option<(Key, JoinHandle<Value>)>,
}

impl<Key, Value> Default for Derived<Key, Value> {
    fn default() -> Self {
        Self { done: None, running: None }
    }
}

impl<Key: PartialEq, Value: Send + 'static> Derived<Key, Value> {
    /// Call it every frame. True once `value` is that of `key`.
    pub(super) fn refresh<Work: FnOnce() -> Value + Send + 'static>(
        &mut self,
        key: Key,
        work: impl FnOnce() -> Work,
    ) -> bool {
        if let Some((key, thread)) = self.running.take_if(|(_, thread)| thread.is_finished()) {
            self.done = Some((key, thread.join().ok()));
        }
        let current = self.done.as_ref().is_some_and(|(done, _)| *done == key);
        if !current && self.running.is_none() {
            self.running = Some((key, std::thread::spawn(work())));
        }
        current
    }

    /// Whether working it out last stopped on a fault.
    pub(super) fn has_failed(&self) -> bool {
        matches!(self.done, Some((_, None)))
    }

    /// The latest, which may be out of date.
    pub(super) fn value(&self) -> Option<&Value> {
        self.done.as_ref()?.1.as_ref()
    }
}
