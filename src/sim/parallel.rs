//! Work for every animal, on all threads where there is enough of it to repay waking them.
//!
//! The work for one animal must read nothing that the work for another writes. Callers mark it `#[inline(always)]`, since
//! for most animals a call would cost more than the work, and would fetch components that are never read.

use std::sync::Mutex;
use std::sync::atomic::{AtomicBool, Ordering};

use bevy_ecs::batching::BatchingStrategy;
use bevy_ecs::prelude::*;
use bevy_ecs::query::IterQueryData;
use bevy_tasks::{ComputeTaskPool, TaskPoolBuilder};

use super::rodent::AgentId;

/// Enough to even out the threads' loads.
const BATCHES_A_THREAD: usize = 16;

/// Sets the number of threads for every run in this process. Only the first call counts; `None` is one per core.
pub(crate) fn use_threads(threads: Option<usize>) {
    ComputeTaskPool::get_or_init(|| {
        let threads = threads.unwrap_or_else(bevy_tasks::available_parallelism);
        // The caller works too, and with a thread more than the cores all would wait for whichever was put aside.
        // Bevy shares out nothing to a pool of one, so the pool has its full number, and one of them never wakes.
        let has_one_too_many = AtomicBool::new(threads > 1);
        let stand_down = move || {
            if has_one_too_many.swap(false, Ordering::Relaxed) {
                loop {
                    std::thread::park();
                }
            }
        };
        TaskPoolBuilder::new().num_threads(threads).on_thread_spawn(stand_down).build()
    });
}

/// How much work there is for each animal.
#[derive(Clone, Copy)]
pub(super) enum Effort {
    /// A look at its state.
    Glance,
    /// A search, or a walk.
    Toil,
}

impl Effort {
    /// How many to give a thread at a time. `None` if one thread should do all.
    fn batch(self, count: usize) -> Option<usize> {
        let least = match self {
            Self::Glance => 8192,
            Self::Toil => 256,
        };
        let threads =
            (count > 2 * least).then(|| ComputeTaskPool::get().thread_num()).filter(|&threads| threads > 1)?;
        Some((count / (BATCHES_A_THREAD * threads)).max(least))
    }
}

#[inline(always)]
pub(super) fn for_each_animal<D: IterQueryData>(
    animals: &mut Query<D>,
    effort: Effort,
    work: impl Fn(D::Item<'_, '_>) + Send + Sync + Clone,
) {
    let count = animals.iter().size_hint().0;
    match effort.batch(count) {
        None => animals.iter_mut().fold(
            (),
            #[inline(always)]
            |(), animal| work(animal),
        ),
        Some(batch) => animals.par_iter_mut().batching_strategy(BatchingStrategy::fixed(batch)).for_each(work),
    }
}

/// One batch's findings, which join the rest when the batch is done.
struct Findings<'a, T> {
    own: Vec<T>,
    all: &'a Mutex<Vec<T>>,
}

impl<T> Drop for Findings<'_, T> {
    fn drop(&mut self) {
        self.all.lock().expect("no thread panics").append(&mut self.own);
    }
}

/// Adds to `found` whatever `work` lists for each animal, in no meaningful order.
#[inline(always)]
pub(super) fn list_from_animals<D: IterQueryData, T: Send>(
    animals: &mut Query<D>,
    effort: Effort,
    found: &mut Vec<T>,
    work: impl Fn(D::Item<'_, '_>, &mut Vec<T>) + Send + Sync + Clone,
) {
    let count = animals.iter().size_hint().0;
    let Some(batch) = effort.batch(count) else {
        return animals.iter_mut().fold(
            (),
            #[inline(always)]
            |(), animal| work(animal, found),
        );
    };
    let all = Mutex::new(std::mem::take(found));
    animals.par_iter_mut().batching_strategy(BatchingStrategy::fixed(batch)).for_each_init(
        || Findings { own: Vec::new(), all: &all },
        #[inline(always)]
        |findings, animal| work(animal, &mut findings.own),
    );
    *found = all.into_inner().expect("no thread panics");
}

/// The same for each of `items`, which takes toil.
pub(super) fn list_from<I: Sync, T: Send + 'static>(
    items: &[I],
    found: &mut Vec<T>,
    work: impl Fn(&I, &mut Vec<T>) + Sync,
) {
    let list = |items: &[I], found: &mut Vec<T>| items.iter().for_each(|item| work(item, found));
    let Some(batch) = Effort::Toil.batch(items.len()) else { return list(items, found) };
    let batches = ComputeTaskPool::get().scope(|scope| {
        for items in items.chunks(batch) {
            scope.spawn(async {
                let mut own = Vec::new();
                list(items, &mut own);
                own
            });
        }
    });
    batches.into_iter().for_each(|mut own| found.append(&mut own));
}

/// The animals that pass a test, in order of number. The fewer components it is given, the quicker it is.
pub(super) fn chosen<D: IterQueryData>(
    animals: &mut Query<(&AgentId, D)>,
    test: impl Fn(D::Item<'_, '_>) -> bool + Sync,
) -> Vec<AgentId> {
    let mut ids = Vec::new();
    list_from_animals(
        animals,
        Effort::Glance,
        &mut ids,
        #[inline(always)]
        |(&id, animal), ids| {
            if test(animal) {
                ids.push(id);
            }
        },
    );
    ids.sort_unstable();
    ids
}
