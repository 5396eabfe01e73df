//! A sweep on a thread of its own, and what it has to show so far.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::JoinHandle;
use std::time::{Duration, Instant};

use crate::app::notices::Notice;
use crate::error::{Error, Result};
use crate::sweep::pool::Headway;
use crate::sweep::{Pool, Shard, Sweep, Table};

#[derive(Clone, Default)]
pub(super) struct Latest {
    pub(super) headway: Headway,
    pub(super) table: Option<Arc<Table>>,
}

#[derive(Default)]
struct Shared {
    latest: Mutex<Latest>,
    stopped: AtomicBool,
}

impl Shared {
    fn latest(&self) -> MutexGuard<'_, Latest> {
        self.latest.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn read(&self, sweep: &Sweep) -> Arc<Table> {
        let table = Arc::new(Table::of(sweep));
        self.latest().table.insert(table).clone()
    }
}

pub(super) struct Work {
    pub(super) sweep: Arc<Sweep>,
    shared: Arc<Shared>,
    thread: Option<JoinHandle<Result<Option<Notice>>>>,
}

impl Work {
    /// With no pool, it only reads what is there.
    pub(super) fn start(sweep: Sweep, pool: Option<Pool>) -> Self {
        let (sweep, shared) = (Arc::new(sweep), Arc::new(Shared::default()));
        let theirs = (sweep.clone(), shared.clone());
        let thread = std::thread::spawn(move || {
            theirs.1.read(&theirs.0);
            pool.map(|pool| run(&theirs.0, &pool, &theirs.1)).transpose()
        });
        Self { sweep, shared, thread: Some(thread) }
    }

    pub(super) fn is_busy(&self) -> bool {
        self.thread.is_some()
    }

    pub(super) fn latest(&self) -> Latest {
        self.shared.latest().clone()
    }

    pub(super) fn stop(&self) {
        self.shared.stopped.store(true, Relaxed);
    }

    /// Once, when it has ended.
    pub(super) fn take_news(&mut self) -> Option<Notice> {
        let ended = self.thread.take_if(|thread| thread.is_finished())?.join();
        let fault = |_| Err(Error::other("the experiment stopped on a fault in thigmo; its finished runs are kept"));
        ended.unwrap_or_else(fault).unwrap_or_else(|error| Some(error.into()))
    }
}

impl Drop for Work {
    fn drop(&mut self) {
        self.stop();
    }
}

fn run(sweep: &Sweep, pool: &Pool, shared: &Shared) -> Result<Notice> {
    let (mut due, mut ended) = (Instant::now(), 0);
    pool.work(sweep, Shard::WHOLE, |headway| {
        shared.latest().headway = *headway;
        let now = Instant::now();
        if now >= due && ended != headway.done + headway.failed {
            shared.read(sweep);
            // Reading a large sweep must not hold up its runs.
            (due, ended) = (now + Duration::from_millis(500).max(20 * now.elapsed()), headway.done + headway.failed);
        }
        !shared.stopped.load(Relaxed)
    })?;
    shared.read(sweep).publish(sweep)?;
    Ok(Notice::saved("the experiment's results.csv and report.html", &sweep.path))
}
