//! Jobs shared among threads, with results that do not depend on how many there are.

use std::sync::atomic::{AtomicUsize, Ordering};

/// As many as were asked for, or else all.
pub(crate) fn cores(asked: Option<impl Into<usize>>) -> usize {
    asked.map_or_else(|| std::thread::available_parallelism().map_or(1, usize::from), Into::into)
}

/// The results of jobs 0 to `count` in order, or the failure of the earliest that fails. None is begun after a failure.
pub(crate) fn in_parallel<T: Send, E: Send>(
    count: usize,
    threads: usize,
    job: impl Fn(usize) -> Result<T, E> + Sync,
) -> Result<Vec<T>, E> {
    let taken = AtomicUsize::new(0);
    let work = || {
        let next = || Some(taken.fetch_add(1, Ordering::Relaxed)).filter(|&nth| nth < count);
        let run = |nth| (nth, job(nth).inspect_err(|_| taken.store(count, Ordering::Relaxed)));
        Vec::from_iter(std::iter::from_fn(next).map(run))
    };
    let mut done: Vec<_> = std::thread::scope(|scope| {
        let others = Vec::from_iter((1..threads.min(count)).map(|_| scope.spawn(work)));
        let own = work();
        others.into_iter().flat_map(|other| other.join().expect("a job does not panic")).chain(own).collect()
    });
    done.sort_by_key(|(nth, _)| *nth);
    done.into_iter().map(|(_, result)| result).collect()
}
